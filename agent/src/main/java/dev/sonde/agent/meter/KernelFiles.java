package dev.sonde.agent.meter;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The metrics of the process and the machine that Linux publishes as files, beneath {@code root}. */
final class KernelFiles {
    /** USER_HZ is 100 wherever HotSpot runs. */
    static final double JIFFY_NANOS = 1e7;

    private interface Parser {
        void parse(KernelFile file, PendingReadings out) throws IOException;
    }

    private record OneFile(KernelFile file, List<String> metrics, Parser parser) implements MetricSource {
        OneFile(Path path, Parser parser, String... metrics) {
            this(new KernelFile(path, true), List.of(metrics), parser);
        }

        @Override
        public void read(PendingReadings out) throws IOException {
            parser.parse(file.read(), out);
        }

        @Override
        public void close() {
            file.close();
        }
    }

    private KernelFiles() {}

    static List<MetricSource> all(Path root) {
        List<MetricSource> sources = new ArrayList<>();
        sources.add(new OneFile(
                root.resolve("proc/self/stat"),
                (file, out) -> stat(file, out.process),
                ThreadStats.METRICS.toArray(String[]::new)));
        sources.add(new OneFile(
                root.resolve("proc/self/io"), KernelFiles::io, "os.disk.read", "os.disk.write", "os.syscalls.io"));
        sources.add(new OneFile(
                root.resolve("proc/self/status"), KernelFiles::status, "os.memory.resident", "native.memory.other"));
        sources.add(new MachineMetrics(root));
        ControlGroups groups = new ControlGroups(root);
        for (String resource : List.of("cpu", "io", "memory")) {
            String metric = "os.pressure." + resource;
            // The first line is the time in which some task was stalled, in microseconds. /proc/pressure has the same
            // of the whole machine, even in a container.
            sources.add(new OneFile(
                    groups.unified().resolve(resource + ".pressure"),
                    (file, out) -> out.process.total(metric, 1e3 * file.after("total=", 0)),
                    metric));
        }
        sources.add(
                new OneFile(groups.withCpuQuota().resolve("cpu.stat"), KernelFiles::throttling, "os.cgroup.throttled"));
        return sources;
    }

    static void stat(KernelFile file, MetricGroup metrics) {
        metrics.total("os.faults.minor", file.statField(10));
        metrics.total("os.faults.major", file.statField(12));
        metrics.total("os.cpu.user", JIFFY_NANOS * file.statField(14));
        metrics.total("os.cpu.system", JIFFY_NANOS * file.statField(15));
    }

    private static void io(KernelFile file, PendingReadings out) {
        out.process.total("os.disk.read", file.after("\nread_bytes:", 0));
        out.process.total("os.disk.write", file.after("\nwrite_bytes:", 0));
        out.process.total("os.syscalls.io", file.after("syscr:", 0) + file.after("syscw:", 0));
    }

    private static void status(KernelFile file, PendingReadings out) {
        double resident = 1024 * file.after("VmRSS:", 0);
        out.process.value("os.memory.resident", resident);
        out.process.value(
                "native.memory.other",
                Math.max(0, resident - (double) Runtime.getRuntime().totalMemory()));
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
