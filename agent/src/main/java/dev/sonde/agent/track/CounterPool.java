package dev.sonde.agent.track;

import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicInteger;

/** Counters for traces. Reuse keeps their pages, so a warm request allocates none. */
final class CounterPool {
    private static final int KEPT = 256;
    private static final int PLENTY = 10_000;

    /** So many get a table in which probes find their pages at once. The last one given back is lent first. */
    private static final int LASTING = 32;

    private final Deque<Counters> free = new ConcurrentLinkedDeque<>();
    private final AtomicInteger lent = new AtomicInteger();

    Counters borrow() {
        boolean few = lent.incrementAndGet() <= LASTING;
        Counters counters = free.pollFirst();
        return counters != null ? counters : few ? Counters.lasting() : new Counters();
    }

    void giveBack(Counters counters) {
        if (lent.decrementAndGet() < KEPT) {
            counters.clear();
            free.addFirst(counters);
        }
    }

    /** Whether so many are out that a parked thread should not sit on its own. */
    boolean isScarce() {
        return lent.get() >= PLENTY;
    }
}
