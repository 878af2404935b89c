package dev.sonde.agent.meter;

import com.sun.management.ThreadMXBean;
import dev.sonde.agent.meter.JavaThreadTable.JavaThread;
import dev.sonde.wire.meter.MetricGroup;
import dev.sonde.wire.meter.MetricSource;
import dev.sonde.wire.meter.PendingReadings;
import java.io.IOException;
import java.lang.management.LockInfo;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Allocation and monitor waits, from the JVM's account of each platform thread. Reading it stops no thread. */
final class JavaThreads implements MetricSource {
    static final ThreadMXBean BEAN = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private static final String ALLOCATION = "vm.alloc.bytes";
    private static final String WAIT = "vm.monitor.wait";
    private static final String CONTENTIONS = "vm.monitor.contentions";

    private final JavaThreadTable table;
    private final Map<Long, Long> agentBytes = new HashMap<>();
    private long allAgentBytes;
    private boolean enabledTiming;

    JavaThreads(JavaThreadTable table) {
        this.table = table;
    }

    @Override
    public List<String> metrics() {
        return List.of(ALLOCATION, WAIT, CONTENTIONS, "vm.threads");
    }

    @Override
    public void read(PendingReadings out) throws IOException {
        if (out.isFirst() && out.wants(WAIT) && !BEAN.isThreadContentionMonitoringEnabled()) {
            BEAN.setThreadContentionMonitoringEnabled(true);
            enabledTiming = true;
        }
        JavaThread[] all = table.read(out);
        long[] ids = withNews(all);
        long[] allocated = BEAN.getThreadAllocatedBytes(ids);
        ThreadInfo[] infos = BEAN.getThreadInfo(ids, 0);
        double bytes = 0;
        double waited = 0;
        double contentions = 0;
        for (int i = 0; i < ids.length; i++) {
            ThreadInfo info = infos[i];
            JavaThread thread = table.of(ids[i]);
            thread.readAtCpuNanos = thread.cpuNanos;
            if (info == null) {
                thread.metrics = null;
            } else if (!info.getThreadName().startsWith("sonde-")) {
                MetricGroup metrics =
                        thread.metrics != null ? thread.metrics : out.thread(ids[i], info.getThreadName());
                thread.metrics = metrics;
                thread.atMonitor = isAtMonitor(info);
                bytes += metrics.total(ALLOCATION, known(allocated[i]));
                waited += metrics.total(WAIT, 1e6 * known(info.getBlockedTime()));
                contentions += metrics.total(CONTENTIONS, known(info.getBlockedCount()));
            } else if (allocated[i] > 0) {
                allAgentBytes += allocated[i] - agentBytes.getOrDefault(ids[i], 0L);
                agentBytes.put(ids[i], allocated[i]);
            }
        }
        int alive = 0;
        for (JavaThread thread : all) {
            alive += thread.metrics == null ? 0 : 1;
        }
        double ever = Allocated.ever();
        if (Double.isNaN(ever)) {
            out.process.value(ALLOCATION, BEAN.isThreadAllocatedMemoryEnabled() ? bytes : Double.NaN);
        } else {
            out.process.total(ALLOCATION, ever - (double) allAgentBytes);
        }
        out.process.value(WAIT, BEAN.isThreadContentionMonitoringEnabled() ? waited : Double.NaN);
        out.process.value(CONTENTIONS, contentions);
        out.process.value("vm.threads", alive);
    }

    /** The ids of the threads whose accounts may have changed. */
    private static long[] withNews(JavaThread[] all) {
        long[] ids = new long[all.length];
        int count = 0;
        for (JavaThread thread : all) {
            if (thread.cpuNanos < 0 || thread.cpuNanos != thread.readAtCpuNanos || thread.atMonitor) {
                ids[count++] = thread.id;
            }
        }
        return Arrays.copyOf(ids, count);
    }

    /**
     * Such a thread's blocked time can grow while it does not run: it is blocked, or is in {@code Object.wait} and will be
     * when it is notified. A pool's idle threads are parked instead, on an object of {@code java.util.concurrent}.
     */
    private static boolean isAtMonitor(ThreadInfo info) {
        LockInfo lock = info.getLockInfo();
        return info.getThreadState() == Thread.State.BLOCKED
                || (lock != null && !lock.getClassName().startsWith("java.util.concurrent."));
    }

    private static double known(long value) {
        return value < 0 ? Double.NaN : (double) value;
    }

    @Override
    public void close() {
        if (enabledTiming) {
            BEAN.setThreadContentionMonitoringEnabled(false);
        }
    }
}
