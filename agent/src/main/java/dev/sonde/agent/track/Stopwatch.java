package dev.sonde.agent.track;

import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * The time that threads spend in some kind of call. Calls in progress count up to the moment of reading, so a long wait
 * shows while it lasts and not as a lump at its end. While calls are so brief and so many that reading the clock
 * would slow them down, only some are timed.
 */
final class Stopwatch {
    private static final int OPEN_BITS = 18;
    private static final long MANY_CALLS = 1000;
    private static final long BRIEF_NANOS = 20_000;

    /** A call among many brief ones. */
    final class Brief {
        private final int[] bits;
        private final Stretch stretch;
        private final int weight = Stretch.drawWeight();
        private final long startNanos = weight == 0 ? 0 : System.nanoTime();

        private Brief(int[] bits, Stretch stretch) {
            this.bits = bits;
            this.stretch = stretch;
        }

        void stop() {
            bits[0] &= ~bit;
            long nanos = stretch.nanosOf(startNanos, weight);
            if (nanos > 0) {
                addEstimate(nanos);
            }
        }
    }

    private final LongAdder briefNanos = new LongAdder();

    /** Null while every call is timed. */
    private volatile @Nullable Stretch sampled;

    private long lastCalls;
    private long lastNanos;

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

    /** Returns what to stop: this or a {@link Brief}; null inside another such call, as when a wrapper calls its driver. */
    @Nullable
    Object start() {
        int[] bits = running.get();
        if ((bits[0] & bit) != 0) {
            return null;
        }
        bits[0] |= bit;
        count();
        Stretch stretch = sampled;
        if (stretch != null) {
            return new Brief(bits, stretch);
        }
        opened(System.nanoTime());
        return this;
    }

    void stop() {
        closed(System.nanoTime());
        running.get()[0] &= ~bit;
    }

    void count() {
        calls.increment();
    }

    /** Adds the time that a call among many brief ones stands for. */
    void addEstimate(long nanos) {
        briefNanos.add(nanos);
    }

    void opened(long nowNanos) {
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
        long nanos = exactNanos(nowNanos) + briefNanos.sum();
        long count = calls.sum();
        Stretch ending = sampled;
        sampled = count - lastCalls >= MANY_CALLS && nanos - lastNanos < BRIEF_NANOS * (count - lastCalls)
                ? new Stretch()
                : null;
        if (ending != null) {
            ending.end(nowNanos);
        }
        lastCalls = count;
        lastNanos = nanos;
        return nanos;
    }

    void preloadClasses() {
        new Brief(new int[1], new Stretch()).stop();
    }

    private long exactNanos(long nowNanos) {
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
