package dev.sonde.agent.meter;

import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** HotSpot's own performance counters, which jstat shows. They lie in memory, so a reading costs nothing. */
final class JvmStat implements Source {
    private static final Map<String, List<String>> COUNTS = Map.of(
            "vm.safepoint.count", List.of("sun.rt.safepoints"),
            "vm.compile.count", List.of("sun.ci.totalCompiles"),
            "vm.class.loads", List.of("java.cls.loadedClasses", "java.cls.sharedLoadedClasses"));
    private static final Map<String, List<String>> TIMES = Map.of(
            "vm.safepoint.time", List.of("sun.rt.safepointTime"),
            "vm.safepoint.sync", List.of("sun.rt.safepointSyncTime"),
            "vm.class.time", List.of("sun.cls.time"));

    // Offsets in the prologue and in an entry, as in HotSpot's perfMemory.hpp.
    private static final int FIRST_ENTRY = 24;
    private static final int ENTRIES = 28;
    private static final int NAME = 4;
    private static final int DATA = 16;

    private final Instrumentation instrumentation;
    private final Map<String, Integer> offsets = new HashMap<>();
    private ByteBuffer memory = ByteBuffer.allocate(0);
    private double nanosPerTick;

    JvmStat(Instrumentation instrumentation) {
        this.instrumentation = instrumentation;
    }

    @Override
    public List<String> metrics() {
        return Stream.concat(COUNTS.keySet().stream(), TIMES.keySet().stream()).toList();
    }

    @Override
    public void read(Readings out) throws IOException {
        if (out.isFirst()) {
            memory = attach().order(ByteOrder.nativeOrder());
            index();
        }

        COUNTS.forEach((metric, counters) -> out.process.total(metric, sum(counters)));
        TIMES.forEach((metric, counters) -> out.process.total(metric, nanosPerTick * sum(counters)));
    }

    private double sum(List<String> counters) {
        double sum = 0;
        for (String counter : counters) {
            Integer offset = offsets.get(counter);
            sum += offset == null ? Double.NaN : (double) memory.getLong(offset);
        }
        return sum;
    }

    private ByteBuffer attach() throws IOException {
        Map<String, Set<Module>> exports =
                Map.of("jdk.internal.perf", Set.of(getClass().getModule()));
        instrumentation.redefineModule(Object.class.getModule(), Set.of(), exports, Map.of(), Set.of(), Map.of());
        try {
            Class<?> type = Class.forName("jdk.internal.perf.Perf");
            Object perf = type.getMethod("getPerf").invoke(null);
            // The counter that states this does not exist until the agents' premain has returned.
            nanosPerTick = 1e9 / (Long) type.getMethod("highResFrequency").invoke(perf);
            // Process 0 is this one. Later JDKs dropped the mode.
            boolean withMode = Arrays.stream(type.getMethods())
                    .anyMatch(method -> method.getName().equals("attach")
                            && Arrays.equals(method.getParameterTypes(), new Class<?>[] {int.class, String.class}));
            ByteBuffer attached = (ByteBuffer)
                    (withMode
                            ? type.getMethod("attach", int.class, String.class).invoke(perf, 0, "r")
                            : type.getMethod("attach", int.class).invoke(perf, 0));
            if (attached.capacity() <= ENTRIES) {
                throw new IOException("the JVM runs with -XX:-UsePerfData");
            }
            return attached;
        } catch (ReflectiveOperationException e) {
            throw new IOException("the JVM's performance counters cannot be read, as with -XX:-UsePerfData", e);
        }
    }

    private void index() {
        int entry = memory.getInt(FIRST_ENTRY);
        for (int left = memory.getInt(ENTRIES); left > 0 && entry < memory.limit() - DATA; left--) {
            StringBuilder name = new StringBuilder();
            for (int at = entry + memory.getInt(entry + NAME); memory.get(at) != 0; at++) {
                name.append((char) memory.get(at));
            }
            offsets.put(name.toString(), entry + memory.getInt(entry + DATA));
            entry += memory.getInt(entry);
        }
    }
}
