package dev.sonde.agent.fleet;

import dev.sonde.agent.budget.HeapBudget;

/**
 * Says when to drain the sampler. A fleet's instance parses its chunks on the host's heap, and a chunk's size is known only
 * once it has ended, so each wait follows from the size of the last one.
 */
final class DrainPace {
    /** A larger chunk is not read at all. */
    static final long MAX_CHUNK_BYTES = HeapBudget.SAMPLING_BYTES;

    /** A chunk and its parsed stacks take about four times its size. */
    private static final long WANTED_CHUNK_BYTES = MAX_CHUNK_BYTES / 4;

    /** Each chunk repeats the names of its methods, so shorter ones are hardly smaller. */
    private static final long SHORTEST_NANOS = 250_000_000;

    /** Keeps the chunk within bounds when an idle host suddenly gets busy. */
    private static final long LONGEST_NANOS = 4_000_000_000L;

    /** A drain costs some milliseconds however small its chunk is, so a calm host waits as long as its heap allows. */
    private static final long LONGEST_CALM_NANOS =
            Math.max(LONGEST_NANOS, 15_000_000_000L * MAX_CHUNK_BYTES / 2_000_000);

    private long drainedNanos;
    private long waitNanos = LONGEST_NANOS / 4;

    DrainPace(long nowNanos) {
        drainedNanos = nowNanos;
    }

    /** A host is {@code calm} while it is warm and keeps few processors busy. */
    boolean isDue(long nowNanos, boolean calm) {
        return nowNanos - drainedNanos >= Math.min(waitNanos, calm ? LONGEST_CALM_NANOS : LONGEST_NANOS);
    }

    void drained(long chunkBytes, long nowNanos) {
        double fitting = (double) (nowNanos - drainedNanos) * WANTED_CHUNK_BYTES / (double) Math.max(1, chunkBytes);
        waitNanos = (long) Math.max(SHORTEST_NANOS, Math.min((double) LONGEST_CALM_NANOS, fitting));
        drainedNanos = nowNanos;
    }
}
