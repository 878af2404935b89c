package dev.sonde.agent.track;

import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A statement, or a route of another server. There is one object for each text. */
final class Callee {
    /** A stack walk costs far more than a count, so after so many calls they become ever rarer. */
    private static final int FIRST_WALKS = 16;

    final boolean http;
    final String text;

    /** Since the last batch. */
    final AtomicLong calls = new AtomicLong();

    /** For the executions in which no walk was drawn. */
    volatile @Nullable StackTraceElement lastSite;

    /** Whether a statement of the host was prepared with it, as of the batch that is being drained. */
    boolean prepared;

    Callee(boolean http, String text) {
        this.http = http;
        this.text = text;
    }

    /**
     * Counts a call. Returns 0 if its caller need not be looked up, and else the number of calls that this look-up
     * stands for.
     */
    long drawWalk() {
        return draw(1 + calls.getAndIncrement() / FIRST_WALKS);
    }

    void nextBatch() {
        calls.set(0);
        prepared = false;
    }

    /** Returns {@code oneIn} once in so many times, and otherwise 0. */
    static long draw(long oneIn) {
        return ThreadLocalRandom.current().nextLong(oneIn) == 0 ? oneIn : 0;
    }
}
