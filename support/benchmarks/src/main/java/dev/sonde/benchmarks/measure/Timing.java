package dev.sonde.benchmarks.measure;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/**
 * What a whole process cost.
 *
 * @param cpuSeconds user and system time of all its threads; NaN where there is no /proc
 */
public record Timing(double wallSeconds, double cpuSeconds) {
    private static final Path OWN_STATUS = Path.of("/proc/self/stat");
    private static final Duration LIMIT = Duration.ofMinutes(10);
    private static final double TICKS_PER_SECOND = 100;

    /** Runs a command that must succeed, with its output in {@code log}. No other child may end meanwhile. */
    public static Timing of(List<String> command, Path log) throws IOException, InterruptedException {
        double cpuBefore = childrenCpuSeconds();
        long start = System.nanoTime();
        try (ChildProcess process = ChildProcess.start(command, log)) {
            if (process.awaitExit(LIMIT) != 0) {
                throw new IOException(String.join(" ", command) + " failed. Its output is in " + log + ".");
            }
            return new Timing((System.nanoTime() - start) / 1e9, childrenCpuSeconds() - cpuBefore);
        }
    }

    /** Fields 16 and 17 of proc_pid_stat(5), counted here from field 3, which follows the name. */
    private static double childrenCpuSeconds() throws IOException {
        if (!Files.exists(OWN_STATUS)) {
            return Double.NaN;
        }
        String status = Files.readString(OWN_STATUS);
        String[] fields = status.substring(status.lastIndexOf(')') + 2).split(" ", -1);
        return (double) (Long.parseLong(fields[13]) + Long.parseLong(fields[14])) / TICKS_PER_SECOND;
    }
}
