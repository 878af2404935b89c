package dev.sonde.wire.meter;

import java.io.IOException;
import java.util.List;

/**
 * Page faults, user and system time of each thread that has run. A thread's file is opened only if it can hold news: when
 * the process has had a fault, or the thread has run for one of the steps in which the file counts time.
 */
final class ThreadStats implements MetricSource {
    static final List<String> METRICS = List.of("os.faults.minor", "os.faults.major", "os.cpu.user", "os.cpu.system");

    private final ThreadTable threads;
    private final KernelFile process;
    private double faults = Double.NaN;

    ThreadStats(ThreadTable threads, KernelFile process) {
        this.threads = threads;
        this.process = process;
    }

    @Override
    public List<String> metrics() {
        return METRICS;
    }

    @Override
    public void read(PendingReadings out) throws IOException {
        double before = faults;
        faults = process.readAt(out.untilNanos).statField(KernelMetrics.MINOR_FAULTS)
                + process.statField(KernelMetrics.MAJOR_FAULTS);
        for (HostThread thread : threads.all()) {
            long ranNanos = thread.cpuNanos - thread.statAtCpuNanos;
            if (out.isFirst()
                    || (ranNanos > 0
                            && !thread.isAgent()
                            && (faults != before || ranNanos >= KernelMetrics.JIFFY_NANOS))) {
                try {
                    KernelMetrics.stat(thread.read("stat"), thread.metrics);
                    thread.statAtCpuNanos = thread.cpuNanos;
                } catch (IOException ended) {
                    // What it did is in the process's sums.
                }
            }
        }
    }

    @Override
    public void close() {
        process.close();
    }
}
