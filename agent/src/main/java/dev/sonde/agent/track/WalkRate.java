package dev.sonde.agent.track;

/**
 * Keeps one carrier's stack walks to about half a percent of the time on the caller's clock. The caller walks at random, once in
 * {@link #oneIn} chances, and weighs the walk by that. A quota that is simply used up would favour the stacks that
 * come first.
 */
final class WalkRate {
    private static final long WINDOW_NANOS = 1_000_000_000;
    private static final long ALLOWED_NANOS = WINDOW_NANOS / 200;

    /** A walk of the JVM's 1,024 frames takes less. In a longer one, the thread has lost its processor. */
    private static final long LONGEST_WALK_NANOS = 500_000;

    private static final int RAREST = 1 << 24;

    /** Spent before any walk is left out, so that a burst and the first, slow walks lose nothing. */
    private static final long RESERVE_NANOS = 40_000_000;

    private final int sharers;
    private long reserveNanos = RESERVE_NANOS;
    private int oneIn = 1;
    private long windowStartNanos;
    private long spentNanos;

    /** So many carriers share the allowance. */
    WalkRate(long nowNanos, int sharers) {
        this.sharers = sharers;
        windowStartNanos = nowNanos;
    }

    int oneIn(long nowNanos) {
        if (nowNanos - windowStartNanos >= WINDOW_NANOS) {
            long windows = (nowNanos - windowStartNanos) / WINDOW_NANOS;
            long room = Math.min(RAREST, windows * ALLOWED_NANOS / Math.max(1, spentNanos));
            if (oneIn == 1) {
                reserveNanos = Math.min(RESERVE_NANOS, reserveNanos + windows * ALLOWED_NANOS - spentNanos);
            }
            oneIn = Math.max(1, oneIn / Math.max(1, Integer.highestOneBit((int) room)));
            windowStartNanos = nowNanos;
            spentNanos = 0;
        }
        return oneIn;
    }

    void spend(long nanos) {
        long cost = sharers * Math.min(nanos, LONGEST_WALK_NANOS);
        if (reserveNanos >= cost) {
            reserveNanos -= cost;
            return;
        }
        spentNanos += cost;
        if (spentNanos > ALLOWED_NANOS) {
            oneIn = Math.min(RAREST, 2 * oneIn);
            // What the window would have cost so far at the new rate.
            spentNanos /= 2;
        }
    }
}
