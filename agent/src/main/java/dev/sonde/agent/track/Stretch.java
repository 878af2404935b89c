package dev.sonde.agent.track;

import java.util.concurrent.ThreadLocalRandom;

/**
 * The time between two readings, in which only some of very many brief calls are timed. A call that outlasts its stretch
 * is timed from the stretch's end on, so only that first part of a long stall is missed or multiplied.
 */
final class Stretch {
    /** A power of two. */
    static final int ONE_IN = 16;

    private volatile long endNanos;
    private volatile boolean ended;

    /** How many calls the next one's time stands for, or 0 if it is not timed. It cannot depend on what that call costs. */
    static int drawWeight() {
        return (ThreadLocalRandom.current().nextInt() & (ONE_IN - 1)) == 0 ? ONE_IN : 0;
    }

    void end(long nowNanos) {
        endNanos = nowNanos;
        ended = true;
    }

    /** What a call that began in this stretch, and ends now, adds to the time of all. */
    long nanosOf(long startNanos, int weight) {
        boolean outlasted = ended;
        if (weight == 0 && !outlasted) {
            return 0;
        }
        long now = System.nanoTime();
        long cut = outlasted ? Math.min(now, endNanos) : now;
        return now - cut + weight * Math.max(0, cut - startNanos);
    }
}
