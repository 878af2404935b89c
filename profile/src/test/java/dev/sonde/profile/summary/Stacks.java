package dev.sonde.profile.summary;

import dev.sonde.profile.Event;
import dev.sonde.profile.Frame;
import dev.sonde.profile.FrameType;
import dev.sonde.profile.Method;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.Stack;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Short ways to write profiles in tests. */
public final class Stacks {
    private Stacks() {}

    /** From the outermost frame inwards, each as {@code Class.method} or {@code Class.method:line}. */
    public static Stack stack(String... outermostFirst) {
        List<Frame> frames = new ArrayList<>();
        for (String frame : outermostFirst) {
            String[] parts = frame.split(":(?=\\d)", 2);
            int line = parts.length > 1 ? Integer.parseInt(parts[1]) : 0;
            frames.add(0, new Frame(method(parts[0]), line, 0, FrameType.JAVA));
        }
        return new Stack(frames);
    }

    public static Method method(String name) {
        int dot = name.lastIndexOf('.');
        return dot < 0 ? Method.ofNative(name) : new Method(name.substring(0, dot), name.substring(dot + 1), "()V");
    }

    public static ProfileInfo info(Event... events) {
        return new ProfileInfo("sonde", 0, 0, List.of(events), Map.of(), Map.of(), List.of());
    }
}
