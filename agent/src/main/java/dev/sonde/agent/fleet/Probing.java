package dev.sonde.agent.fleet;

import dev.sonde.agent.track.Steps;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** The tables of one measured execution, or of one measured tick outside use cases. */
final class Probing {
    /** From this many in an upload on, a group takes ever fewer stacks. */
    private static final int PLENTY_OF_STACKS = 32;

    final double weight;
    final long startNanos = System.nanoTime();

    /** Null once it is to be forgotten. */
    volatile @Nullable Group group;

    volatile long endNanos;
    volatile boolean ended;
    volatile boolean handedOver;

    private final Queue<Steps> tables = new ConcurrentLinkedQueue<>();
    private volatile boolean closed;

    Probing(Group group, double weight) {
        this.group = group;
        this.weight = weight;
    }

    @Nullable
    Steps borrow() {
        Group of = group;
        if (closed || of == null) {
            return null;
        }
        ThreadLocalRandom random = ThreadLocalRandom.current();
        int taken = of.sums.stacks;
        Steps steps = random.nextDouble() * taken * taken < PLENTY_OF_STACKS * PLENTY_OF_STACKS
                ? new Steps((long) (random.nextDouble() * of.meanCalls), (int) (random.nextDouble() * of.meanSteps))
                : new Steps(-1, -1);
        tables.add(steps);
        return closed ? null : steps;
    }

    void end() {
        endNanos = System.nanoTime();
        ended = true;
    }

    boolean isAtWork() {
        return !ended || tables.stream().anyMatch(Steps::isAwaited);
    }

    /** Stops the counting without a result. */
    void abandon() {
        group = null;
        closed = true;
        for (Steps steps : tables) {
            steps.close((method, rank, calls) -> {});
        }
    }

    /** Stops the counting, and adds it to the group. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // One writer.
    void fold(Report report) {
        Group of = group;
        if (of == null) {
            abandon();
            return;
        }
        closed = true;
        StepSums sums = of.sums;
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
                report.addCall(of, stack.getStackTrace());
            }
        }
        of.remember(all[0], earlier, endNanos - startNanos);
    }
}
