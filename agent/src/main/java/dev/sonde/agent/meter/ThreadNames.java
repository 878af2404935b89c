package dev.sonde.agent.meter;

import dev.sonde.agent.meter.JavaThreadTable.JavaThread;
import dev.sonde.wire.Wire;
import dev.sonde.wire.meter.KernelFile;
import dev.sonde.wire.meter.KnownThread;
import dev.sonde.wire.meter.MetricSource;
import dev.sonde.wire.meter.PendingReadings;
import dev.sonde.wire.meter.ThreadTable;
import java.io.IOException;
import java.lang.management.ThreadInfo;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds each new Java thread's id in the kernel, which no public interface gives. But both report the same CPU time to the
 * nanosecond, so a thread of the kernel is the one Java thread whose readings before and after enclose its own.
 */
final class ThreadNames implements MetricSource {
    private static final Path TASKS = Path.of("/proc/self/task");

    private final JavaThreadTable table;
    private final boolean sendsNames;
    private final Map<Integer, JavaThread> byTid = new HashMap<>();
    private final List<Wire.ThreadName> unsent = new ArrayList<>();
    private Map<String, Integer> triesLeft = Map.of();

    ThreadNames(JavaThreadTable table, boolean sendsNames) {
        this.table = table;
        this.sendsNames = sendsNames;
    }

    @Override
    public List<String> metrics() {
        return List.of();
    }

    @Nullable
    KnownThread of(int tid) {
        JavaThread thread = byTid.get(tid);
        return thread == null || thread.cpuNanos < 0 ? null : thread;
    }

    @Override
    public void read(PendingReadings out) throws IOException {
        List<JavaThread> unnamed = new ArrayList<>();
        for (JavaThread thread : table.read(out)) {
            if (thread.triesToName > 0) {
                unnamed.add(thread);
            }
        }
        if (!unnamed.isEmpty()) {
            byTid.values().removeIf(thread -> thread.cpuNanos < 0);
            name(unnamed, out);
        }
    }

    private void name(List<JavaThread> unnamed, PendingReadings out) throws IOException {
        List<String> tids = newTids(out);
        long[] ids = new long[unnamed.size()];
        for (int i = 0; i < ids.length; i++) {
            ids[i] = unnamed.get(i).id;
        }
        long[] before = JavaThreads.BEAN.getThreadCpuTime(ids);
        NavigableMap<Long, String> byCpu = new TreeMap<>();
        for (String tid : tids) {
            KernelFile schedstat = read(tid, "schedstat");
            if (schedstat != null) {
                byCpu.put((long) schedstat.numberAt(0, 0), tid);
            }
        }
        long[] after = JavaThreads.BEAN.getThreadCpuTime(ids);
        ThreadInfo[] infos = JavaThreads.BEAN.getThreadInfo(ids, 0);
        for (int i = 0; i < ids.length; i++) {
            JavaThread thread = unnamed.get(i);
            thread.triesToName--;
            if (infos[i] != null && before[i] > 0 && after[i] >= before[i]) {
                String name = infos[i].getThreadName();
                List<String> enclosed = new ArrayList<>(
                        byCpu.subMap(before[i], true, after[i], true).values());
                if (enclosed.size() > 1) {
                    enclosed.removeIf(tid -> !mayBeNamed(tid, name));
                }
                if (enclosed.size() == 1) {
                    match(thread, name, enclosed.get(0), out);
                }
            }
        }
    }

    /** The JVM's own threads match no Java thread, and are left alone after a few tries. */
    private List<String> newTids(PendingReadings out) throws IOException {
        Map<String, Integer> left = new HashMap<>();
        List<String> tids = new ArrayList<>();
        for (String tid : ThreadTable.list(TASKS, out)) {
            int tries = triesLeft.getOrDefault(tid, ThreadTable.TRIES_TO_NAME);
            left.put(tid, Math.max(0, tries - 1));
            if (tries > 0) {
                tids.add(tid);
            }
        }
        triesLeft = left;
        return tids;
    }

    private void match(JavaThread thread, String name, String tid, PendingReadings out) {
        if (byTid.putIfAbsent(Integer.valueOf(tid), thread) == null) {
            triesLeft.put(tid, 0);
            thread.triesToName = 0;
            thread.name = name;
            if (sendsNames) {
                out.countWaitingName();
                unsent.add(Wire.ThreadName.newBuilder()
                        .setKernelId(Long.parseLong(tid))
                        .setThread(thread.id)
                        .setName(name)
                        .build());
            }
        }
    }

    /** The kernel keeps the start of a name. */
    private static boolean mayBeNamed(String tid, String name) {
        KernelFile comm = read(tid, "comm");
        return comm != null && name.startsWith(comm.text().strip());
    }

    private static @Nullable KernelFile read(String tid, String file) {
        try {
            return new KernelFile(TASKS.resolve(tid).resolve(file), false).read();
        } catch (IOException ended) {
            return null;
        }
    }

    void drainTo(Wire.Batch.Builder batch) {
        batch.addAllThreadNames(unsent);
        unsent.clear();
    }
}
