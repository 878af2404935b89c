package dev.sonde.agent.track;

import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A statement, or a route of another server. There is one object for each text. */
final class Callee {
    /** A stack walk costs far more than a count, so after so many calls they become ever rarer. */
    private static final int FIRST_WALKS = 16;

    /** Timing a call costs about 0.2% of this. */
    private static final long BRIEF_NANOS = 100_000;

    /** A fleet times so many brief calls in an upload, and then ever fewer. The total's standard error is 1.1% at most. */
    private static final int FIRST_TIMINGS = 4096;

    final boolean http;
    final String text;

    /** Since the last batch. */
    final AtomicLong calls = new AtomicLong();

    private final AtomicLong briefCalls = new AtomicLong();

    /** For the executions in which no walk was drawn. */
    volatile @Nullable StackTraceElement lastSite;

    Callee(boolean http, String text) {
        this.http = http;
        this.text = text;
    }

    /** Counts a call, and returns for how many its caller is to be looked up: mostly 0. */
    long drawWalk() {
        return draw(1 + calls.getAndIncrement() / FIRST_WALKS);
    }

    /** For how many calls the next one is to be timed, or 0. It is drawn beforehand, so a call's cost has no say. */
    long drawTiming() {
        return draw(1 + briefCalls.get() / FIRST_TIMINGS);
    }

    void timed(long nanos, long weight) {
        if (nanos < BRIEF_NANOS) {
            briefCalls.addAndGet(weight);
        }
    }

    void nextBatch() {
        calls.set(0);
        briefCalls.set(0);
    }

    private static long draw(long oneIn) {
        return ThreadLocalRandom.current().nextLong(oneIn) == 0 ? oneIn : 0;
    }
}
