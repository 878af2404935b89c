package dev.sonde.agent.meter;

import dev.sonde.agent.resources.Descriptors;
import java.io.IOException;
import java.lang.management.ThreadInfo;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/** The process's threads, with the scheduler's account of each: its time on a processor, its waits for one, its turns. */
final class ThreadTable implements MetricSource {
    static final Path TASKS = Path.of("/proc/self/task");
    private static final int MAX_OPEN_FILES = 128;
    private static final List<String> METRICS =
            List.of("os.cpu.time", "os.runqueue.wait", "os.switches", "vm.gc.cpu", "vm.compile.time", "vm.agent.cpu");

    private final Map<String, HostThread> byTid = new HashMap<>();
    private final Set<Long> javaIds = new HashSet<>();
    private long filesLeft;

    @Override
    public List<String> metrics() {
        return METRICS;
    }

    /** Throws if the kernel's account of threads cannot be read. */
    Collection<HostThread> all() throws IOException {
        if (byTid.isEmpty()) {
            throw new IOException(TASKS + "/*/schedstat cannot be read");
        }
        return byTid.values();
    }

    @Override
    public void read(PendingReadings out) throws IOException {
        if (out.isFirst()) {
            filesLeft = Math.min(MAX_OPEN_FILES, Descriptors.share());
        }
        discover(out);
        List<HostThread> unnamed =
                byTid.values().stream().filter(thread -> thread.triesToName > 0).toList();
        if (!unnamed.isEmpty()) {
            name(unnamed);
        }
        Map<String, Double> sums = new HashMap<>();
        for (Iterator<HostThread> all = byTid.values().iterator(); all.hasNext(); ) {
            HostThread thread = all.next();
            try {
                account(thread, thread.readSchedstat(), out, sums);
            } catch (IOException endedOrOutOfDescriptors) {
                if (thread.hasEnded()) {
                    forget(thread);
                    all.remove();
                }
            }
        }
        if (all().stream().allMatch(thread -> thread.cpuNanos == 0)) {
            throw new IOException("this kernel keeps no scheduler statistics");
        }
        METRICS.forEach(metric -> out.process.value(metric, sums.getOrDefault(metric, 0.0)));
    }

    private static void account(HostThread thread, KernelFile file, PendingReadings out, Map<String, Double> sums) {
        long cpuNanos = (long) file.numberAt(0, 0);
        if (cpuNanos == thread.cpuNanos) {
            return;
        }
        thread.cpuNanos = cpuNanos;
        thread.ranUntilNanos = out.untilNanos;
        double ran = thread.metrics.total("os.cpu.time", (double) cpuNanos);
        double waited = thread.metrics.total("os.runqueue.wait", file.numberAt(0, 1));
        sums.merge("os.cpu.time", ran, Double::sum);
        sums.merge(thread.role, ran, Double::sum);
        sums.merge("os.runqueue.wait", thread.role.isEmpty() ? waited : 0, Double::sum);
        sums.merge("os.switches", thread.metrics.total("os.switches", file.numberAt(0, 2)), Double::sum);
    }

    private void discover(PendingReadings out) throws IOException {
        String[] tids = TASKS.toFile().list();
        if (tids == null) {
            throw new IOException(TASKS + " cannot be read");
        }
        out.requireRoomForThreads(tids.length);
        for (String tid : tids) {
            if (!byTid.containsKey(tid)) {
                int number = Integer.parseInt(tid);
                byTid.put(tid, new HostThread(number, out.thread(-number, ""), filesLeft > 0));
                filesLeft = Math.max(0, filesLeft - 1);
            }
        }
    }

    /**
     * No public interface gives a Java thread's id in the kernel. But both report the same CPU time to the nanosecond, so
     * a thread is the one Java thread whose readings before and after enclose its own.
     */
    private void name(List<HostThread> unnamed) {
        long[] ids = Arrays.stream(JavaThreads.BEAN.getAllThreadIds())
                .filter(id -> !javaIds.contains(id))
                .toArray();
        long[] before = JavaThreads.BEAN.getThreadCpuTime(ids);
        NavigableMap<Long, HostThread> byCpu = new TreeMap<>();
        for (HostThread thread : unnamed) {
            thread.triesToName--;
            try {
                thread.name(thread.read("comm").text().strip());
                byCpu.put((long) thread.readSchedstat().numberAt(0, 0), thread);
            } catch (IOException ended) {
                // The reading that follows drops it.
            }
        }
        long[] after = JavaThreads.BEAN.getThreadCpuTime(ids);
        ThreadInfo[] infos = JavaThreads.BEAN.getThreadInfo(ids, 0);
        for (int i = 0; i < ids.length; i++) {
            if (infos[i] != null && before[i] > 0 && after[i] >= before[i]) {
                String name = infos[i].getThreadName();
                List<HostThread> enclosed = new ArrayList<>(
                        byCpu.subMap(before[i], true, after[i], true).values());
                if (enclosed.size() > 1) {
                    enclosed.removeIf(thread -> !name.startsWith(thread.metrics.part));
                }
                if (enclosed.size() == 1 && enclosed.get(0).metrics.thread < 0) {
                    enclosed.get(0).name(name);
                    enclosed.get(0).metrics.thread = ids[i];
                    enclosed.get(0).triesToName = 0;
                    javaIds.add(ids[i]);
                }
            }
        }
    }

    private void forget(HostThread thread) {
        filesLeft += thread.closeFile() ? 1 : 0;
        javaIds.remove(thread.metrics.thread);
    }

    @Override
    public void close() {
        byTid.values().forEach(this::forget);
        byTid.clear();
    }
}
