package dev.sonde.agent.sample;

/**
 * The bytes from one allocation sample to the next. A sample costs the host's thread 15 microseconds, and 100 under a
 * web framework's deep stack, so the interval follows the rate at which the host allocates. It starts at its narrowest, for a
 * program that is soon over. Its times are those of a {@link BusyClock}.
 */
final class AllocationInterval {
    /** A change restarts the sampler, so it waits until samples come this many times too often. */
    private static final int SLACK = 2;

    /** It narrows again after a whole window in which samples came this many times too seldom. */
    private static final int RARITY = 8;

    private static final long LEAST_NANOS = 500_000_000;

    /** The rate is taken over so long at most, or a quiet hour would hide a busy minute. */
    private static final long WINDOW_NANOS = 5_000_000_000L;

    private final int samplesPerSecond;
    private final long leastBytes;
    private long bytes;
    private double firstTotal = Double.NaN;
    private long firstNanos;

    /** A rate of 0 keeps the interval as it is. */
    AllocationInterval(long bytes, int samplesPerSecond) {
        this.leastBytes = bytes;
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
    boolean adapt(double total, long nowNanos) {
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
        boolean tooOften = nanos >= LEAST_NANOS && wanted > SLACK * (double) bytes;
        boolean tooSeldom = nanos >= WINDOW_NANOS && RARITY * wanted < (double) bytes && bytes > leastBytes;
        if (!tooOften && !tooSeldom) {
            return false;
        }
        bytes = Math.max(leastBytes, 2 * Long.highestOneBit((long) wanted));
        return true;
    }
}
