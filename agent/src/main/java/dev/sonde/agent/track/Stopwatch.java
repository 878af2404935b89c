package dev.sonde.agent.track;

import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * The time that threads spend in some kind of call. Calls in progress count up to the moment of reading, so a long wait
 * shows while it lasts and not as a lump at its end. Every call is timed, since a sample of them
 * would miss or multiply a stall.
 */
final class Stopwatch {
    private static final int OPEN_BITS = 18;

    /**
     * Ends minus starts in the high bits, which wrap, and the number of open calls in the low ones. With both in one
     * word, no reading sees a start without its open call.
     */
    private final LongAdder packed = new LongAdder();

    private final LongAdder calls = new LongAdder();

    /** One bit for each stopwatch that runs for this thread. An array of the JDK's keeps no class of the agent alive. */
    private final ThreadLocal<int[]> running;

    private final int bit;
    private long lastWrapped;
    private long totalNanos;

    Stopwatch(ThreadLocal<int[]> running, int bit) {
        this.running = running;
        this.bit = bit;
    }

    /** Returns itself, or null inside another such call, as when a wrapper calls its driver. */
    @Nullable
    Stopwatch start() {
        int[] bits = running.get();
        if ((bits[0] & bit) != 0) {
            return null;
        }
        bits[0] |= bit;
        opened(System.nanoTime());
        return this;
    }

    void stop() {
        closed(System.nanoTime());
        running.get()[0] &= ~bit;
    }

    void opened(long nowNanos) {
        calls.increment();
        packed.add(1 - (nowNanos << OPEN_BITS));
    }

    void closed(long nowNanos) {
        packed.add((nowNanos << OPEN_BITS) - 1);
    }

    long calls() {
        return calls.sum();
    }

    /** For one reader. */
    long totalNanos(long nowNanos) {
        long sum = packed.sum();
        long open = sum << (Long.SIZE - OPEN_BITS) >> (Long.SIZE - OPEN_BITS);
        long wrapped = sum - open + ((open * nowNanos) << OPEN_BITS);
        long added = (wrapped - lastWrapped) >> OPEN_BITS;
        // A call that began after the clock was read counts below zero until the next reading.
        if (added > 0) {
            totalNanos += added;
            lastWrapped = wrapped;
        }
        return totalNanos;
    }
}
