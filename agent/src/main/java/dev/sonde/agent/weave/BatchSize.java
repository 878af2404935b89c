package dev.sonde.agent.weave;

/**
 * How many classes to change at once. The JVM stops all threads for each batch, for a time that has a fixed part, in which it
 * walks all classes and compiled code, and a part for each class.
 */
final class BatchSize {
    /** Leaves room for a batch to take twice as long as the last and still pause the host for less than 100 ms. */
    private static final long TARGET_NANOS = 40_000_000;

    /** With fewer, the fixed part is nearly all of the pause. */
    private static final int LEAST = 16;

    private static final int MOST = 512;

    private int classes = LEAST;
    private long shortestNanos = Long.MAX_VALUE;

    int classes() {
        return classes;
    }

    /** Takes the pause that a batch of so many classes caused. */
    void measured(int changed, long pauseNanos) {
        shortestNanos = Math.min(shortestNanos, pauseNanos);
        // Where the fixed part alone is over the target, small batches would only repeat it more often.
        long allowedNanos = Math.max(TARGET_NANOS, shortestNanos + shortestNanos / 2);
        if (changed == classes || pauseNanos > allowedNanos) {
            long fitting = changed * allowedNanos / Math.max(1, pauseNanos);
            classes = (int) Math.max(LEAST, Math.min(fitting, Math.min(2L * classes, MOST)));
        }
    }
}
