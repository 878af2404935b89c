package dev.sonde.wire.meter;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The process's threads, with the scheduler's account of each: its time on a processor, its waits for one, its turns. */
public final class ThreadTable implements MetricSource {
    /** A new thread has its parent's name for a moment, and no Java id yet. */
    public static final int TRIES_TO_NAME = 3;

    private static final List<String> METRICS =
            List.of("os.cpu.time", "os.runqueue.wait", "os.switches", "vm.gc.cpu", "vm.compile.time", "vm.agent.cpu");

    // Places in that list.
    private static final int CPU = 0;
    private static final int WAIT = 1;
    private static final int SWITCHES = 2;

    private final Path tasks;
    private final KernelFile process;
    private final IntFunction<@Nullable KnownThread> javaThreads;
    private final LongSupplier maxOpenFiles;
    private final Map<String, HostThread> byTid = new HashMap<>();
    private long filesLeft;

    ThreadTable(
            Path tasks, KernelFile process, IntFunction<@Nullable KnownThread> javaThreads, LongSupplier maxOpenFiles) {
        this.tasks = tasks;
        this.process = process;
        this.javaThreads = javaThreads;
        this.maxOpenFiles = maxOpenFiles;
    }

    @Override
    public List<String> metrics() {
        return METRICS;
    }

    /** Throws if the kernel's account of threads cannot be read. */
    public Collection<HostThread> all() throws IOException {
        if (byTid.isEmpty()) {
            throw new IOException(tasks + "/*/schedstat cannot be read");
        }
        return byTid.values();
    }

    public void forEachId(LongConsumer action) {
        byTid.values().forEach(thread -> action.accept(thread.tid));
    }

    @Override
    public void read(PendingReadings out) throws IOException {
        if (out.isFirst()) {
            filesLeft = maxOpenFiles.getAsLong();
        }
        double[] sums = new double[METRICS.size()];
        // While none ends and their number stays, they are the same threads, and listing them would find nothing.
        if (process.readAt(out.untilNanos).statField(KernelMetrics.THREADS) != byTid.size()) {
            discover(out);
        }
        if (accountAll(out, sums, byTid.values())) {
            accountAll(out, sums, discover(out));
        }
        if (out.isFirst() && all().stream().allMatch(thread -> thread.cpuNanos == 0)) {
            throw new IOException("this kernel keeps no scheduler statistics");
        }
        for (int i = 0; i < sums.length; i++) {
            out.process.value(METRICS.get(i), sums[i]);
        }
    }

    /** Returns whether some had ended. */
    private boolean accountAll(PendingReadings out, double[] sums, Collection<HostThread> some) {
        List<HostThread> ended = new ArrayList<>();
        for (HostThread thread : some) {
            try {
                if (thread.triesToName > 0) {
                    name(thread);
                }
                if (!thread.isKnownIdle(out.untilNanos)) {
                    account(thread, thread.readSchedstat(), out, sums);
                }
            } catch (IOException endedOrOutOfDescriptors) {
                if (thread.hasEnded()) {
                    ended.add(thread);
                }
            }
        }
        for (HostThread thread : ended) {
            forget(thread);
            byTid.remove(Integer.toString(thread.tid));
        }
        return !ended.isEmpty();
    }

    /** The file has the first three metrics, in their order. */
    private static void account(HostThread thread, KernelFile file, PendingReadings out, double[] sums) {
        long cpuNanos = (long) file.numberAt(0, CPU);
        if (cpuNanos == thread.cpuNanos) {
            return;
        }
        thread.cpuNanos = cpuNanos;
        thread.ranUntilNanos = out.untilNanos;
        for (int i = CPU; i <= SWITCHES; i++) {
            double rise = thread.metrics.total(METRICS.get(i), file.numberAt(0, i));
            if (i == CPU && !thread.role.isEmpty()) {
                sums[METRICS.indexOf(thread.role)] += rise;
            }
            if (i != WAIT || thread.role.isEmpty()) {
                sums[i] += rise;
            }
        }
    }

    /** The ids in a process's folder of threads. Throws if their accounts would not fit. */
    public static String[] list(Path tasks, PendingReadings out) throws IOException {
        String[] tids = tasks.toFile().list();
        if (tids == null) {
            throw new IOException(tasks + " cannot be read");
        }
        out.requireRoomForThreads(tids.length);
        return tids;
    }

    /** Returns the new threads. */
    private List<HostThread> discover(PendingReadings out) throws IOException {
        List<HostThread> born = new ArrayList<>();
        for (String tid : list(tasks, out)) {
            if (!byTid.containsKey(tid)) {
                int number = Integer.parseInt(tid);
                HostThread thread = new HostThread(tasks, number, out.thread(-number, ""), filesLeft > 0);
                born.add(thread);
                byTid.put(tid, thread);
                filesLeft = Math.max(0, filesLeft - 1);
            }
        }
        return born;
    }

    private void name(HostThread thread) throws IOException {
        KnownThread java = javaThreads.apply(thread.tid);
        if (java == null) {
            thread.name(thread.read("comm").text().strip());
            thread.triesToName--;
        } else {
            thread.name(java.name());
            thread.metrics.thread = java.id();
            thread.java = java;
            thread.triesToName = 0;
        }
    }

    private void forget(HostThread thread) {
        filesLeft += thread.closeFile() ? 1 : 0;
    }

    @Override
    public void close() {
        byTid.values().forEach(this::forget);
        byTid.clear();
        process.close();
    }
}
