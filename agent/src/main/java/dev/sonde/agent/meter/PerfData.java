package dev.sonde.agent.meter;

import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** HotSpot's own performance counters, which jstat shows. They lie in memory, so a reading costs nothing. */
final class PerfData {
    // Offsets in the prologue and in an entry, as in HotSpot's perfMemory.hpp.
    private static final int FIRST_ENTRY = 24;
    private static final int ENTRIES = 28;
    private static final int NAME = 4;
    private static final int DATA = 16;

    private final Map<String, Integer> offsets = new HashMap<>();
    private final ByteBuffer memory;
    private final double nanosPerTick;

    private PerfData(ByteBuffer memory, double nanosPerTick, Set<String> counters) {
        this.memory = memory;
        this.nanosPerTick = nanosPerTick;
        int entry = memory.getInt(FIRST_ENTRY);
        for (int left = memory.getInt(ENTRIES); left > 0 && entry < memory.limit() - DATA; left--) {
            StringBuilder name = new StringBuilder();
            for (int at = entry + memory.getInt(entry + NAME); memory.get(at) != 0; at++) {
                name.append((char) memory.get(at));
            }
            if (counters.contains(name.toString())) {
                offsets.put(name.toString(), entry + memory.getInt(entry + DATA));
            }
            entry += memory.getInt(entry);
        }
    }

    /** Finds the named counters. */
    static PerfData attach(Instrumentation instrumentation, Set<String> counters) throws IOException {
        Map<String, Set<Module>> exports = Map.of("jdk.internal.perf", Set.of(PerfData.class.getModule()));
        instrumentation.redefineModule(Object.class.getModule(), Set.of(), exports, Map.of(), Set.of(), Map.of());
        try {
            Class<?> type = Class.forName("jdk.internal.perf.Perf");
            Object perf = type.getMethod("getPerf").invoke(null);
            // The counter that states this does not exist until the agents' premain has returned.
            double nanosPerTick =
                    1e9 / (Long) type.getMethod("highResFrequency").invoke(perf);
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
            return new PerfData(attached.order(ByteOrder.nativeOrder()), nanosPerTick, counters);
        } catch (ReflectiveOperationException e) {
            throw new IOException("the JVM's performance counters cannot be read, as with -XX:-UsePerfData", e);
        }
    }

    boolean has(String counter) {
        return offsets.containsKey(counter);
    }

    /** NaN if the JVM has no such counter. */
    double count(String counter) {
        Integer offset = offsets.get(counter);
        return offset == null ? Double.NaN : (double) memory.getLong(offset);
    }

    double nanos(String counter) {
        return nanosPerTick * count(counter);
    }
}
