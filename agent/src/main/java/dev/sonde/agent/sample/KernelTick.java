package dev.sonde.agent.sample;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;

/** Finds the length of the kernel's tick, which no call of Java's gives. Most kernels have one of the two files that do. */
final class KernelTick {
    private static final long SECOND = 1_000_000_000;

    /** The kernel's count of ticks starts this long before its lower 32 bits run over (INITIAL_JIFFIES). */
    private static final double SECONDS_TO_WRAP = 300;

    /** The count starts within a fraction of a second of the monotonic clock. */
    private static final double TOLERATED_SECONDS = 2;

    private KernelTick() {}

    /**
     * Returns 0 if it cannot be found.
     *
     * @param nowNanos the monotonic clock
     */
    static long nanos(Path proc, long nowNanos) {
        long perSecond = rateOf(number(proc.resolve("schedstat"), "timestamp "), (double) nowNanos / SECOND);
        if (perSecond == 0) {
            perSecond = number(proc.resolve("config.gz"), "CONFIG_HZ=");
        }
        return perSecond > 0 ? SECOND / perSecond : 0;
    }

    /** The one rate among those in use that gives this count of ticks after so many seconds, or 0. */
    private static long rateOf(long ticks, double seconds) {
        long found = 0;
        int fitting = 0;
        for (long rate : new long[] {100, 200, 250, 300, 500, 1000}) {
            if (Math.abs((double) (ticks - (1L << 32)) / (double) rate + SECONDS_TO_WRAP - seconds)
                    < TOLERATED_SECONDS) {
                found = rate;
                fitting++;
            }
        }
        return fitting == 1 ? found : 0;
    }

    /** The number on the first line with this start, or 0. */
    private static long number(Path file, String start) {
        try (InputStream in = Files.newInputStream(file);
                BufferedReader lines = new BufferedReader(new InputStreamReader(
                        file.toString().endsWith(".gz") ? new GZIPInputStream(in) : in, ISO_8859_1))) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                if (line.startsWith(start)) {
                    return Long.parseLong(line.substring(start.length()));
                }
            }
            return 0;
        } catch (IOException | NumberFormatException absentOrOdd) {
            return 0;
        }
    }
}
