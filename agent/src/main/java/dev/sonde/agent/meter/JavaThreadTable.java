package dev.sonde.agent.meter;

import dev.sonde.wire.meter.KnownThread;
import dev.sonde.wire.meter.MetricGroup;
import dev.sonde.wire.meter.PendingReadings;
import dev.sonde.wire.meter.ThreadTable;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The JVM's platform threads, with the CPU time of each at the present tick. One call gives all of those, and the sources
 * then pass over the threads that have not run, which in a server are most.
 */
final class JavaThreadTable {
    final class JavaThread implements KnownThread {
        final long id;

        /** Negative if it has ended, or if the host has turned the clocks off. */
        long cpuNanos = -1;

        // What ThreadNames keeps.
        String name = "";
        int triesToName = ThreadTable.TRIES_TO_NAME;

        // What JavaThreads keeps from its last reading of this thread.
        @Nullable
        MetricGroup metrics;

        long readAtCpuNanos = -1;
        boolean atMonitor;

        private JavaThread(long id) {
            this.id = id;
        }

        @Override
        public long id() {
            return id;
        }

        @Override
        public String name() {
            return name;
        }

        @Override
        public long cpuNanosAt(long nanos) {
            return nanos == tickNanos ? cpuNanos : -1;
        }
    }

    private Map<Long, JavaThread> byId = new HashMap<>();
    private long[] ids = {};
    private JavaThread[] threads = {};
    private long tickNanos = Long.MIN_VALUE;

    JavaThread of(long id) {
        JavaThread thread = byId.get(id);
        if (thread == null) {
            thread = new JavaThread(id);
            byId.put(id, thread);
        }
        return thread;
    }

    /** Only the first call in a tick asks the JVM. */
    JavaThread[] read(PendingReadings out) throws IOException {
        if (out.untilNanos != tickNanos) {
            long[] alive = JavaThreads.BEAN.getAllThreadIds();
            if (!Arrays.equals(alive, ids)) {
                out.requireRoomForThreads(alive.length);
                replace(alive);
            }
            long[] cpuNanos = JavaThreads.BEAN.getThreadCpuTime(ids);
            for (int i = 0; i < ids.length; i++) {
                threads[i].cpuNanos = cpuNanos[i];
            }
            tickNanos = out.untilNanos;
        }
        return threads;
    }

    private void replace(long[] alive) {
        for (JavaThread thread : threads) {
            thread.cpuNanos = -1;
        }
        Map<Long, JavaThread> kept = new HashMap<>();
        JavaThread[] next = new JavaThread[alive.length];
        for (int i = 0; i < alive.length; i++) {
            next[i] = of(alive[i]);
            kept.put(alive[i], next[i]);
        }
        byId = kept;
        threads = next;
        ids = alive;
    }
}
