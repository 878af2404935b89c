package dev.sonde.search;

import dev.sonde.profile.Frame;
import dev.sonde.profile.FrameType;
import dev.sonde.record.agent.IncludedCode;
import dev.sonde.wire.Protocol;
import dev.sonde.wire.Wire;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The one class of a simulated application, {@code app.Work}. A method exists from the moment that it is named. */
final class SimulatedCode {
    final IncludedCode included = new IncludedCode("app.Work", List.of());

    private final Wire.WovenClass.Builder woven = Wire.WovenClass.newBuilder()
            .setName("app.Work")
            .setSourceFile("Work.java")
            .setCodeSource("/app/classes/");
    private final Map<String, Long> ids = new HashMap<>();

    long id(String method) {
        return ids.computeIfAbsent(method, name -> {
            woven.addMethods(Wire.WovenMethod.newBuilder().setName(name).setDescriptor("()V"));
            included.add(woven.build());
            return Protocol.methodId(0, woven.getMethodsCount() - 1);
        });
    }

    Frame frame(String method) {
        return new Frame(included.method(id(method)), 1, 0, FrameType.JAVA);
    }
}
