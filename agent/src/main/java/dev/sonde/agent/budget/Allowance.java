package dev.sonde.agent.budget;

import java.util.concurrent.atomic.AtomicLong;

/**
 * A reserve taken from a budget, for entries that come and go all the time. It asks the budget in steps, and not for
 * each entry.
 */
public final class Allowance {
    private static final int STEP_BYTES = 4096;

    private final HeapBudget budget;
    private final AtomicLong usedBytes = new AtomicLong();
    private final AtomicLong grantedBytes = new AtomicLong();

    public Allowance(HeapBudget budget) {
        this.budget = budget;
    }

    /** For entries that are much smaller than a step. */
    public boolean reserve(int bytes) {
        if (usedBytes.addAndGet(bytes) <= grantedBytes.get()) {
            return true;
        }
        if (budget.reserve(STEP_BYTES)) {
            grantedBytes.addAndGet(STEP_BYTES);
            return true;
        }
        release(bytes);
        return false;
    }

    public void release(int bytes) {
        usedBytes.addAndGet(-bytes);
    }

    public long usedBytes() {
        return usedBytes.get();
    }

    /** Gives the budget back what is not in use. For one thread at a time. */
    public void trim() {
        long spare = grantedBytes.get() - usedBytes.get() - STEP_BYTES;
        if (spare > 0) {
            grantedBytes.addAndGet(-spare);
            budget.release(spare);
        }
    }
}
