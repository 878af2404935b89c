package dev.sonde.benchmarks.layers;

import com.sun.jna.NativeLibrary;
import dev.sonde.benchmarks.measure.ChildProcess;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Works, faults pages in and collects garbage, and writes what getrusage says of that to {@code rusage} in the folder
 * that it is given. With a second argument, {@code perf stat} watches it too.
 */
public final class SelfMeasuringProgram {
    /** ru_utime and ru_stime take two words each, ru_minflt is the ninth, and the two kinds of switches the last. */
    private static final int WORDS = 18;

    private static final int REST_MILLIS = 300;

    private SelfMeasuringProgram() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Path folder = Path.of(args[0]);
        // Loads JNA. The sleeps keep all work away from the edges of the measured time, which cut through a recording's
        // ticks.
        usage();
        Thread.sleep(REST_MILLIS);
        long startMillis = System.currentTimeMillis();
        long[] before = usage();
        Thread.sleep(REST_MILLIS);
        ChildProcess perf = args.length == 1
                ? null
                : ChildProcess.start(
                        List.of(
                                "perf",
                                "stat",
                                "-x,",
                                "-e",
                                "task-clock,page-faults:u",
                                "-o",
                                folder.resolve("perf").toString(),
                                "-p",
                                "" + ProcessHandle.current().pid()),
                        folder.resolve("perf.log"));
        Thread.sleep(REST_MILLIS);
        List<Object> kept = new ArrayList<>();
        for (int round = 0; round < 1500; round++) {
            kept.add(ByteBuffer.allocateDirect(256 << 10));
            kept.add(IntStream.range(0, 20_000)
                    .mapToObj(Integer::toString)
                    .sorted()
                    .toList()
                    .subList(0, 100)
                    .toArray());
            for (int nap = 0; nap < 10; nap++) {
                LockSupport.parkNanos(1000);
            }
        }
        if (perf != null) {
            ChildProcess.signal(perf.pid(), "INT");
            perf.awaitExit();
        }
        Thread.sleep(REST_MILLIS);
        long[] after = usage();
        long endMillis = System.currentTimeMillis();
        Thread.sleep(REST_MILLIS);
        IntToDoubleFunction rise = word -> (double) (after[word] - before[word]);
        double cpuNanos = 1e9 * (rise.applyAsDouble(0) + rise.applyAsDouble(2))
                + 1e3 * (rise.applyAsDouble(1) + rise.applyAsDouble(3));
        Files.writeString(
                folder.resolve("rusage"),
                cpuNanos + " " + rise.applyAsDouble(8) + " " + (rise.applyAsDouble(16) + rise.applyAsDouble(17)) + " "
                        + startMillis + " " + endMillis + " " + kept.size());
    }

    private static long[] usage() {
        long[] usage = new long[WORDS];
        NativeLibrary.getProcess().getFunction("getrusage").invokeInt(new Object[] {0, usage});
        return usage;
    }
}
