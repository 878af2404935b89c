package dev.sonde.agent.meter;

import java.io.IOException;
import java.util.List;

/** Page faults, user and system time of each thread that has run. The whole process has a file of its own. */
record ThreadStats(ThreadTable threads) implements MetricSource {
    static final List<String> METRICS = List.of("os.faults.minor", "os.faults.major", "os.cpu.user", "os.cpu.system");

    @Override
    public List<String> metrics() {
        return METRICS;
    }

    @Override
    public void read(PendingReadings out) throws IOException {
        for (HostThread thread : threads.all()) {
            if (out.isFirst() || (thread.ranUntilNanos > out.fromNanos && !thread.isAgent())) {
                try {
                    KernelFiles.stat(thread.read("stat"), thread.metrics);
                } catch (IOException ended) {
                    // What it did is in the process's sums.
                }
            }
        }
    }
}
