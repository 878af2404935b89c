package dev.sonde.agent.track;

import dev.sonde.agent.budget.HeapBudget;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicInteger;

/** Counters for traces. Reuse keeps their pages, so a warm request allocates none. */
final class CounterPool {
    private static final int KEPT = 256;

    /** This many counters get an array of hot methods at once. The last one given back is lent first. */
    private static final int LASTING = 32;

    private final Deque<Counters> free = new ConcurrentLinkedDeque<>();
    private final AtomicInteger lent = new AtomicInteger();
    private final Lanes lanes;
    private final HeapBudget budget;

    CounterPool(Lanes lanes) {
        this.lanes = lanes;
        this.budget = lanes.shares.counters;
    }

    Counters borrow() {
        boolean few = lent.incrementAndGet() <= LASTING && !budget.isCrowded();
        Counters counters = free.pollFirst();
        return counters != null ? counters : Counters.of(lanes, few);
    }

    void giveBack(Counters counters) {
        boolean wanted = lent.decrementAndGet() < KEPT;
        if (counters == Counters.NONE) {
            return;
        }
        // Counters gather the pages of every request that they serve, and only starting over sheds them.
        if (wanted && !budget.isCrowded()) {
            counters.clear();
            free.addFirst(counters);
        } else {
            counters.close();
        }
    }

    /** Whether so little room is left that a parked thread should give its counters up. */
    boolean isScarce() {
        return 10 * budget.freeBytes() < budget.limitBytes();
    }
}
