package dev.sonde.wire.meter;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The metrics of a process, its threads and the machine that Linux publishes as files. */
public final class KernelMetrics {
    /** USER_HZ is 100 wherever HotSpot runs. */
    static final double JIFFY_NANOS = 1e7;

    // Fields of a stat file.
    static final int MINOR_FAULTS = 10;
    static final int MAJOR_FAULTS = 12;
    static final int USER_TIME = 14;
    static final int SYSTEM_TIME = 15;
    static final int THREADS = 20;

    private interface Parser {
        void parse(KernelFile file, PendingReadings out) throws IOException;
    }

    private record OneFile(KernelFile file, List<String> metrics, Parser parser) implements MetricSource {
        OneFile(Path path, Parser parser, String... metrics) {
            this(new KernelFile(path, true), List.of(metrics), parser);
        }

        @Override
        public void read(PendingReadings out) throws IOException {
            parser.parse(file.readAt(out.untilNanos), out);
        }

        @Override
        public void close() {
            file.close();
        }
    }

    public final ThreadTable threads;
    private final Path root;
    private final Path process;

    /** The kernel visits every thread to write this file, so all sources share one reading of it. */
    private final KernelFile processStat;

    /**
     * @param process the name of its folder in /proc, beneath {@code root}
     * @param javaThreads by the kernel's id; a thread that it lacks goes by minus that id, and by the kernel's name for it
     * @param maxOpenFiles how many threads may have a file kept open
     */
    public KernelMetrics(
            Path root, String process, IntFunction<@Nullable KnownThread> javaThreads, LongSupplier maxOpenFiles) {
        this.root = root;
        this.process = root.resolve("proc").resolve(process);
        processStat = new KernelFile(this.process.resolve("stat"), true);
        threads = new ThreadTable(this.process.resolve("task"), processStat, javaThreads, maxOpenFiles);
    }

    /** Whether that metric comes from the accounts of single threads. */
    public boolean readsThreadsFor(String metric) {
        return threads.metrics().contains(metric) || ThreadStats.METRICS.contains(metric);
    }

    /** Adds the sources of the wanted metrics, and with {@code alwaysThreads} the table of threads in any case. */
    public void addTo(Ticker ticker, boolean alwaysThreads) {
        if (alwaysThreads || ticker.wantsAny(threads.metrics()) || ticker.wantsAny(ThreadStats.METRICS)) {
            ticker.add(threads);
        }
        ticker.addIfWanted(new ThreadStats(threads, processStat));
        files().forEach(ticker::addIfWanted);
    }

    List<MetricSource> files() {
        List<MetricSource> sources = new ArrayList<>();
        sources.add(new OneFile(processStat, ThreadStats.METRICS, (file, out) -> stat(file, out.process)));
        sources.add(new OneFile(
                process.resolve("io"), KernelMetrics::io, "os.disk.read", "os.disk.write", "os.syscalls.io"));
        sources.add(new MachineMetrics(root, processStat));
        ControlGroups groups = new ControlGroups(root, process);
        for (String resource : List.of("cpu", "io", "memory")) {
            String metric = "os.pressure." + resource;
            // The first line is the time in which some task was stalled, in microseconds. /proc/pressure has the same
            // of the whole machine, even in a container.
            sources.add(new OneFile(
                    groups.unified().resolve(resource + ".pressure"),
                    (file, out) -> out.process.total(metric, 1e3 * file.after("total=", 0)),
                    metric));
        }
        sources.add(new OneFile(
                groups.withCpuQuota().resolve("cpu.stat"), KernelMetrics::throttling, "os.cgroup.throttled"));
        return sources;
    }

    static void stat(KernelFile file, MetricGroup metrics) {
        metrics.total("os.faults.minor", file.statField(MINOR_FAULTS));
        metrics.total("os.faults.major", file.statField(MAJOR_FAULTS));
        metrics.total("os.cpu.user", JIFFY_NANOS * file.statField(USER_TIME));
        metrics.total("os.cpu.system", JIFFY_NANOS * file.statField(SYSTEM_TIME));
    }

    private static void io(KernelFile file, PendingReadings out) {
        out.process.total("os.disk.read", file.after("\nread_bytes:", 0));
        out.process.total("os.disk.write", file.after("\nwrite_bytes:", 0));
        out.process.total("os.syscalls.io", file.after("syscr:", 0) + file.after("syscw:", 0));
    }

    private static void throttling(KernelFile file, PendingReadings out) {
        double micros = file.after("throttled_usec", 0);
        double nanos = Double.isNaN(micros) ? file.after("throttled_time", 0) : 1e3 * micros;
        out.process.total("os.cgroup.throttled", nanos);
        if (Double.isNaN(nanos)) {
            out.causes.put("os.cgroup.throttled", "the process's cgroup has no CPU controller");
        }
    }
}
