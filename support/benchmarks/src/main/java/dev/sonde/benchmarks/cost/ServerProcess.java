package dev.sonde.benchmarks.cost;

import com.sun.jna.Library;
import com.sun.jna.Native;
import dev.sonde.benchmarks.measure.ChildProcess;
import dev.sonde.benchmarks.measure.ResidentSet;
import dev.sonde.benchmarks.measure.Timing;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** A server that the benchmark started, perhaps through Sonde, and what the kernel says that its JVM has used. */
final class ServerProcess implements AutoCloseable {

    /** Public for JNA. */
    public interface Clocks extends Library {
        int clock_getcpuclockid(int pid, int[] clock);

        int clock_gettime(int clock, long[] secondsAndNanos);
    }

    private static final Clocks CLOCKS = Native.load("c", Clocks.class);

    final long pid;
    final double startMillis;
    private final ChildProcess process;

    /** Returns when the port accepts connections. */
    ServerProcess(List<String> command, int port, Path log) throws IOException, InterruptedException {
        long start = System.nanoTime();
        process = ChildProcess.start(command, log);
        process.awaitPort(port);
        startMillis = (double) (System.nanoTime() - start) / 1e6;
        pid = process.handle().children().findFirst().orElse(process.handle()).pid();
    }

    /** The CPU time of all threads, to the nanosecond; /proc gives hundredths of a second. */
    long cpuNanos() throws IOException {
        int[] clock = new int[1];
        long[] time = new long[2];
        if (CLOCKS.clock_getcpuclockid((int) pid, clock) != 0 || CLOCKS.clock_gettime(clock[0], time) != 0) {
            throw new IOException("Process " + pid + " has ended.");
        }
        return TimeUnit.SECONDS.toNanos(time[0]) + time[1];
    }

    /** The CPU time of the compiler's threads, which a young JVM keeps busy long after it has reached its speed. */
    long compilerNanos() throws IOException {
        long nanos = 0;
        try (DirectoryStream<Path> threads = Files.newDirectoryStream(Path.of("/proc/" + pid + "/task"))) {
            for (Path thread : threads) {
                try {
                    if (Files.readString(thread.resolve("comm")).contains(" CompilerThre")) {
                        nanos += number("^(\\d+)", thread.resolve("schedstat"));
                    }
                } catch (IOException ended) {
                    // A thread has just ended. It was no compiler thread, since a flag keeps those alive.
                }
            }
        }
        return nanos;
    }

    /** The resident set, in which the whole heap is touched from the start, plus what is alive in that heap. */
    double megabytes(CostSetup setup) throws IOException, InterruptedException {
        long resident = ResidentSet.bytesOf(pid);
        Path log = setup.folder().resolve("histogram.log");
        Timing.of(List.of(setup.tool("jcmd"), Long.toString(pid), "GC.class_histogram"), log);
        return (double) (resident + number("Total\\s+\\d+\\s+(\\d+)", log)) / 1e6;
    }

    private static long number(String pattern, Path file) throws IOException {
        return Long.parseLong(Pattern.compile(pattern)
                .matcher(Files.readString(file))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1));
    }

    /** Gently at first, so that each profiler removes its temporary files. */
    @Override
    public void close() {
        process.stop(Duration.ofSeconds(20));
    }
}
