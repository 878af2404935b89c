package dev.sonde.agent.meter;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Allocation and monitor waits, from the JVM's account of each platform thread. Reading it stops no thread. */
final class JavaThreads implements MetricSource {
    static final ThreadMXBean BEAN = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private static final String ALLOCATION = "vm.alloc.bytes";
    private static final String WAIT = "vm.monitor.wait";
    private static final String CONTENTIONS = "vm.monitor.contentions";

    private Map<Long, MetricGroup> sheets = new HashMap<>();
    private final Map<Long, Long> agentBytes = new HashMap<>();
    private boolean enabledTiming;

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
        long[] ids = BEAN.getAllThreadIds();
        out.requireRoomForThreads(ids.length);
        long[] allocated = BEAN.getThreadAllocatedBytes(ids);
        ThreadInfo[] infos = BEAN.getThreadInfo(ids, 0);
        Map<Long, MetricGroup> alive = new HashMap<>();
        double bytes = 0;
        double waited = 0;
        double contentions = 0;
        for (int i = 0; i < ids.length; i++) {
            ThreadInfo info = infos[i];
            if (info != null && !info.getThreadName().startsWith("sonde-")) {
                MetricGroup metrics =
                        sheets.containsKey(ids[i]) ? sheets.get(ids[i]) : out.thread(ids[i], info.getThreadName());
                alive.put(ids[i], metrics);
                bytes += metrics.total(ALLOCATION, known(allocated[i]));
                waited += metrics.total(WAIT, 1e6 * known(info.getBlockedTime()));
                contentions += metrics.total(CONTENTIONS, known(info.getBlockedCount()));
            } else if (info != null && allocated[i] > 0) {
                agentBytes.put(ids[i], allocated[i]);
            }
        }
        sheets = alive;
        double ever = Allocated.ever();
        if (Double.isNaN(ever)) {
            out.process.value(ALLOCATION, BEAN.isThreadAllocatedMemoryEnabled() ? bytes : Double.NaN);
        } else {
            out.process.total(
                    ALLOCATION,
                    ever
                            - (double) agentBytes.values().stream()
                                    .mapToLong(Long::longValue)
                                    .sum());
        }
        out.process.value(WAIT, BEAN.isThreadContentionMonitoringEnabled() ? waited : Double.NaN);
        out.process.value(CONTENTIONS, contentions);
        out.process.value("vm.threads", alive.size());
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
