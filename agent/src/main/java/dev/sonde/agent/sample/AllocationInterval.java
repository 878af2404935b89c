package dev.sonde.agent.sample;

/**
 * The bytes from one allocation sample to the next. A sample costs the host's thread about 15 microseconds, so the
 * interval widens for a host that allocates fast. Each sample carries its own weight.
 */
final class AllocationInterval {
    /** A change restarts the sampler, so it waits until samples come this many times too often. */
    private static final int SLACK = 2;

    private static final long LEAST_NANOS = 500_000_000;

    /** The rate is taken over so long at most, or a quiet hour would hide a busy minute. */
    private static final long WINDOW_NANOS = 5_000_000_000L;

    private final int samplesPerSecond;
    private long bytes;
    private double firstTotal = Double.NaN;
    private long firstNanos;

    /** A rate of 0 keeps the interval as it is. */
    AllocationInterval(long bytes, int samplesPerSecond) {
        this.bytes = bytes;
        this.samplesPerSecond = samplesPerSecond;
    }

    long bytes() {
        return bytes;
    }

    boolean adapts() {
        return bytes > 0 && samplesPerSecond > 0;
    }

    /** Takes all that the host has allocated so far, or NaN, and returns whether the interval has changed. */
    boolean widen(double total, long nowNanos) {
        if (Double.isNaN(firstTotal)) {
            firstTotal = total;
            firstNanos = nowNanos;
        }
        long nanos = nowNanos - firstNanos;
        double wanted = (total - firstTotal) / ((double) nanos / 1e9) / samplesPerSecond;
        if (nanos >= WINDOW_NANOS) {
            firstTotal = total;
            firstNanos = nowNanos;
        }
        if (nanos < LEAST_NANOS || !(wanted > SLACK * (double) bytes)) {
            return false;
        }
        bytes = 2 * Long.highestOneBit((long) wanted);
        return true;
    }
}
