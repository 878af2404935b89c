package dev.sonde.agent.track;

import dev.sonde.agent.bridge.Carrier;
import dev.sonde.agent.budget.HeapBudget;
import dev.sonde.wire.Wire;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.AbstractOwnableSynchronizer;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Times the waits for a lock in which a virtual thread gives up its carrier. async-profiler sees no such park, and
 * takes the start of such a wait for a monitor from whichever thread last waited on the same carrier.
 */
final class LockWaits {
    /** From JDK 24 on, a virtual thread that waits for a monitor is unmounted. */
    static final boolean MONITORS_UNMOUNT = Runtime.version().feature() >= 24;

    /** A wait, its place in the queue and its message, beside the thread's name. */
    private static final int WAIT_BYTES = 150;

    /** An entry of the table of open waits. */
    private static final int OPEN_WAIT_BYTES = 120;

    /** A wait that has ended, and has been drawn. It stands for {@code weightNanos} of waiting. */
    record Drawn(long owner, long startNanos, long weightNanos, long thread, String threadName, boolean atMonitor) {}

    /** A wait that is going on, and stands for so many. */
    private record Waiting(long startNanos, int oneIn, boolean atMonitor) {}

    private record Kept(Drawn drawn, long stack) {}

    private final long intervalNanos;
    private final Losses losses;
    private final HeapBudget budget;

    /** How many waits may be open before only a part of the next ones is timed. */
    private final int unthinned;

    private final AtomicInteger open = new AtomicInteger();
    private final IdentityTable<Waiting> waiting;
    private final Queue<Kept> kept = new ConcurrentLinkedQueue<>();

    LockWaits(long intervalNanos, Lanes lanes, HeapBudget budget) {
        this.intervalNanos = intervalNanos;
        this.losses = lanes.losses;
        this.budget = budget;
        HeapBudget waitingBudget = lanes.shares.lockWaits.part(75);
        this.unthinned = (int) Math.max(4, waitingBudget.limitBytes() / OPEN_WAIT_BYTES / 8);
        this.waiting = new IdentityTable<>(waitingBudget);
    }

    /** Notes the time, if the thread that has just been unmounted waits for a lock. */
    void suspended(Thread thread, boolean atMonitor) {
        if (atMonitor ? thread.getState() == Thread.State.BLOCKED : isLock(LockSupport.getBlocker(thread))) {
            begin(thread, System.nanoTime(), atMonitor);
        }
    }

    /** The kinds that async-profiler counts on platform threads. */
    private static boolean isLock(@Nullable Object blocker) {
        if (!(blocker instanceof AbstractOwnableSynchronizer)) {
            return false;
        }
        String name = blocker.getClass().getName();
        return name.startsWith("java.util.concurrent.locks.Reentrant")
                || name.startsWith("java.util.concurrent.Semaphore");
    }

    /**
     * Past an eighth of its room the table takes a random part of the waits, which halves with each further
     * thirty-second. So half of the room stands for a million threads.
     */
    void begin(Thread thread, long nowNanos, boolean atMonitor) {
        int oneIn = 1 << Math.min(20, Math.max(0, 4 * open.get() / unthinned - 3));
        if (ThreadLocalRandom.current().nextInt(oneIn) != 0) {
            return;
        }
        if (waiting.put(thread, new Waiting(nowNanos, oneIn, atMonitor), true)) {
            open.incrementAndGet();
        } else {
            losses.add(Losses.Cause.LOCK_WAIT);
        }
    }

    /**
     * Ends the thread's wait, if it has one, and draws it with a chance of its length over the interval. The interval
     * widens where walks must be rarer.
     */
    @Nullable
    Drawn end(Thread thread, @Nullable ExecutionSegment segment, long nowNanos, int oneIn) {
        Waiting wait = waiting.take(thread);
        if (wait == null) {
            return null;
        }
        open.decrementAndGet();
        long nanos = (nowNanos - wait.startNanos) * wait.oneIn;
        long interval = intervalNanos * oneIn;
        if (ThreadLocalRandom.current().nextLong(interval) >= nanos) {
            return null;
        }
        return new Drawn(
                segment == null || segment.disowned ? 0 : segment.execution.owner(),
                wait.startNanos,
                Math.max(interval, nanos),
                Carrier.idOf(thread),
                thread.getName(),
                wait.atMonitor);
    }

    void keep(Drawn drawn, long stack) {
        if (budget.reserve(bytesOf(drawn))) {
            kept.add(new Kept(drawn, stack));
        } else {
            losses.add(Losses.Cause.LOCK_WAIT);
        }
    }

    private static long bytesOf(Drawn drawn) {
        return WAIT_BYTES + HeapBudget.bytesOf(drawn.threadName);
    }

    void drainTo(Wire.Batch.Builder batch) {
        batch.setTimesVirtualMonitors(MONITORS_UNMOUNT);
        for (int left = kept.size(); left > 0; left--) {
            Kept one = kept.remove();
            batch.addLockWaits(Wire.LockWait.newBuilder()
                    .setOwner(one.drawn.owner)
                    .setStartNanos(one.drawn.startNanos)
                    .setWeightNanos(one.drawn.weightNanos)
                    .setThread(one.drawn.thread)
                    .setThreadName(one.drawn.threadName)
                    .setParkedStack(one.stack));
            budget.release(bytesOf(one.drawn));
        }
        waiting.trim();
    }
}
