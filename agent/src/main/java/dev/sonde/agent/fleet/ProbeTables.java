package dev.sonde.agent.fleet;

import dev.sonde.agent.budget.HeapBudget;
import dev.sonde.agent.track.Steps;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** The tables of one measured execution, or of one measured tick outside use cases. */
final class ProbeTables {
    /** From this many in an upload on, a group takes ever fewer stacks. */
    private static final int PLENTY_OF_STACKS = 32;

    /** The bytes of the object with its queue, its budget, and its place among those that wait to be added up. */
    static final int BYTES = 200;

    final double weight;
    final long startNanos = System.nanoTime();

    /** Null once it is to be forgotten. */
    volatile @Nullable Group group;

    volatile long endNanos;
    volatile boolean ended;
    volatile boolean handedOver;

    private final Queue<Steps> tables = new ConcurrentLinkedQueue<>();
    private volatile boolean closed;

    /** Set when there was no room for one of its tables. */
    private volatile boolean incomplete;

    private final HeapBudget budget;

    /** It owns the budget, and closes it in {@link #fold} or {@link #abandon}. */
    ProbeTables(Group group, double weight, HeapBudget budget) {
        this.budget = budget;
        this.group = group;
        this.weight = weight;
    }

    @Nullable
    Steps borrow() {
        Group of = group;
        if (closed || of == null) {
            return null;
        }
        if (!budget.reserve(Steps.BYTES)) {
            incomplete = true;
            return null;
        }
        ThreadLocalRandom random = ThreadLocalRandom.current();
        int taken = of.sums.stacks;
        Steps steps = random.nextDouble() * taken * taken < PLENTY_OF_STACKS * PLENTY_OF_STACKS
                ? new Steps(
                        (long) (random.nextDouble() * of.meanCalls), (int) (random.nextDouble() * of.meanSteps), budget)
                : new Steps(-1, -1, budget);
        tables.add(steps);
        return closed ? null : steps;
    }

    void end() {
        endNanos = System.nanoTime();
        ended = true;
    }

    boolean isAtWork() {
        boolean atWork = !ended;
        for (Steps steps : tables) {
            atWork |= steps.isAwaited();
        }
        return atWork;
    }

    /** Stops the counting without a result. */
    void abandon() {
        group = null;
        closed = true;
        budget.close();
        for (Steps steps : tables) {
            steps.close((method, rank, calls) -> {});
        }
    }

    /** Stops the counting, and adds it to the group. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // One writer.
    void fold(PendingUpload pending) {
        Group of = group;
        if (of == null) {
            abandon();
            return;
        }
        closed = true;
        budget.close();
        StepSums sums = of.sums;
        if (!fits(sums, pending)) {
            pending.lose("executions were timed but their calls not counted" + PendingUpload.FULL, 1);
            return;
        }
        sums.begin(weight, endNanos - startNanos);
        long[] all = new long[1];
        int earlier = 0;
        for (Steps steps : tables) {
            int base = earlier;
            earlier += steps.close((method, rank, calls) -> {
                sums.add(method, base + rank, calls);
                all[0] += calls;
            });
            for (Throwable stack : steps.stacks()) {
                sums.stacks++;
                pending.addCall(of, stack.getStackTrace());
            }
        }
        of.remember(all[0], earlier, endNanos - startNanos);
    }

    /** An execution counts whole or not at all. */
    private boolean fits(StepSums sums, PendingUpload pending) {
        boolean[] fits = {!incomplete && !pending.refusesSteps()};
        for (Steps steps : tables) {
            fits[0] &= !steps.isIncomplete();
            steps.close((method, rank, calls) -> fits[0] = fits[0] && (sums.has(method) || pending.admitStep(method)));
        }
        return fits[0];
    }
}
