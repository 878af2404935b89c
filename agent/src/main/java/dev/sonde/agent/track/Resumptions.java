package dev.sonde.agent.track;

import dev.sonde.agent.bridge.Carrier;
import dev.sonde.agent.budget.HeapBudget;
import dev.sonde.wire.Wire;
import java.io.IOException;
import java.util.Iterator;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Notes the stack at which a virtual thread goes on after a park. HotSpot copies that stack back to the carrier a frame
 * at a time, as the thread returns, and async-profiler sees only the part that is back. The tool takes the callers of
 * such a sample from the stack noted here. The same walk gives a {@linkplain LockWaits wait for a lock} its stack.
 */
final class Resumptions {
    /** The rest is for spans, without which no sample has a use case. */
    private static final int PERCENT = 60;

    /** A carrier's objects, its first block of stretches and its message in a batch. */
    private static final int CARRIER_BYTES = 600;

    /**
     * Walks for samples are paid from the time in which a carrier runs threads, so that a light load pays no larger a
     * share than a heavy one. This fraction of all time is added, by which an idle carrier forgets a flood.
     */
    private static final int IDLE_DIVISOR = 10;

    private static final int PROCESSORS = Runtime.getRuntime().availableProcessors();

    private record Stretch(long stack, long startNanos, int oneIn) {}

    /** What one carrier knows of the thread that it runs. The draining thread reads only the stretches. */
    static final class OfCarrier {
        private final ThreadLane lane;
        private final SpanBuffer stretches;
        private final WalkRate forSamples = new WalkRate(System.nanoTime() / IDLE_DIVISOR, 1);

        /** A lock stands idle while the thread that it has woken is walked, so all carriers share one allowance. */
        private final WalkRate forLocks = new WalkRate(System.nanoTime(), PROCESSORS);

        private volatile @Nullable Stretch open;
        private long mountNanos = System.nanoTime();
        private long busyNanos;
        private boolean parking;

        /** The odds at which this mount was drawn for a walk that is still to come, or 0. */
        private int drawnOneIn;

        private LockWaits.@Nullable Drawn drawnWait;

        private OfCarrier(ThreadLane lane, HeapBudget budget) {
            this.lane = lane;
            this.stretches = new SpanBuffer(budget);
        }

        private boolean wantsWalk() {
            return drawnOneIn > 0 || drawnWait != null;
        }
    }

    private final Lanes lanes;
    private final HeapBudget budget;
    private final ParkedStacks stacks;
    private final @Nullable LockWaits locks;

    /** The threads that were unmounted in {@code synchronized} or {@code Object.wait}. */
    private final IdentityTable<Boolean> atMonitors;

    private final Queue<OfCarrier> carriers = new ConcurrentLinkedQueue<>();
    private long unsentBytes;

    Resumptions(Wire.Plan plan, Lanes lanes) {
        this.lanes = lanes;
        this.budget = lanes.shares.passing.part(PERCENT);
        this.atMonitors = new IdentityTable<>(lanes.shares.lockWaits.part(25));
        this.stacks = new ParkedStacks(budget.part(PERCENT));
        this.locks = plan.getLockIntervalNanos() > 0 ? new LockWaits(plan.getLockIntervalNanos(), lanes, budget) : null;
    }

    static boolean areWantedBy(Wire.Plan plan) {
        return Runtime.version().feature() >= 21 && (plan.getCpuIntervalNanos() > 0 || plan.getWallIntervalNanos() > 0);
    }

    /** Runs the code that a platform thread does not reach through the hooks. */
    void preloadClasses() {
        Thread self = Thread.currentThread();
        OfCarrier carrier = new OfCarrier(lanes.current(), budget);
        if (locks != null) {
            locks.suspended(self, true);
            locks.suspended(self, false);
            locks.begin(self, Long.MIN_VALUE / 2, false);
            carrier.drawnWait = locks.end(self, null, 0, 1);
        }
        carrier.drawnOneIn = 1;
        stacks.ofCaller();
        walked(carrier, stacks.of(StackWalker.getInstance()), System.nanoTime());
    }

    /** Call it once the thread's segment is on the lane. */
    void mount(ThreadLane lane, Thread thread) {
        boolean atMonitor = atMonitors.take(thread) != null;
        OfCarrier carrier = lane.resumptions == null ? add(lane) : lane.resumptions;
        if (carrier == null) {
            return;
        }
        long now = System.nanoTime();
        int oneIn = carrier.forSamples.oneIn(carrier.busyNanos + now / IDLE_DIVISOR);
        carrier.mountNanos = now;
        carrier.parking = false;
        carrier.drawnOneIn = ThreadLocalRandom.current().nextInt(oneIn) == 0 ? oneIn : 0;
        carrier.drawnWait = locks == null ? null : locks.end(thread, lane.current(), now, carrier.forLocks.oneIn(now));
        atMonitor |= carrier.drawnWait != null && carrier.drawnWait.atMonitor();
        // A thread that goes on at a monitor passes no hook of its own, so its carrier walks it.
        StackWalker walker = atMonitor && carrier.wantsWalk() ? Carrier.walkerOf(thread) : null;
        if (walker != null) {
            walked(carrier, stacks.of(walker), now);
        }
    }

    private @Nullable OfCarrier add(ThreadLane lane) {
        if (!lanes.shares.lanes.reserve(CARRIER_BYTES)) {
            return null;
        }
        OfCarrier carrier = new OfCarrier(lane, budget);
        carriers.add(carrier);
        lane.resumptions = carrier;
        return carrier;
    }

    void parking(ThreadLane lane) {
        if (lane.resumptions != null) {
            lane.resumptions.parking = true;
        }
    }

    void suspended(ThreadLane lane, Thread thread) {
        boolean atMonitor = LockWaits.MONITORS_UNMOUNT && lane.resumptions != null && !lane.resumptions.parking;
        if (atMonitor) {
            // Without room, it is not walked when it goes on.
            atMonitors.put(thread, true, false);
        }
        if (locks != null) {
            locks.suspended(thread, atMonitor);
        }
    }

    /** For the virtual thread itself. */
    void unparked(ThreadLane lane) {
        OfCarrier carrier = lane.resumptions;
        if (carrier != null) {
            // A pinned thread comes back without a mount.
            carrier.parking = false;
            if (carrier.wantsWalk()) {
                long start = System.nanoTime();
                walked(carrier, stacks.ofCaller(), start);
            }
        }
    }

    private void walked(OfCarrier carrier, long stack, long walkStartNanos) {
        long cost = System.nanoTime() - walkStartNanos;
        if (carrier.drawnOneIn > 0) {
            carrier.forSamples.spend(cost);
            carrier.open = new Stretch(stack, carrier.mountNanos, carrier.drawnOneIn);
            carrier.drawnOneIn = 0;
        }
        LockWaits.Drawn wait = carrier.drawnWait;
        if (wait != null && locks != null) {
            carrier.forLocks.spend(cost);
            carrier.drawnWait = null;
            locks.keep(wait, stack);
        }
    }

    void unmount(ThreadLane lane) {
        OfCarrier carrier = lane.resumptions;
        if (carrier == null) {
            return;
        }
        long now = System.nanoTime();
        carrier.busyNanos += now - carrier.mountNanos;
        Stretch stretch = carrier.open;
        if (stretch != null) {
            // Without room, the tool treats the stretch as one that was not drawn.
            carrier.stretches.add(stretch.stack, stretch.startNanos, now, stretch.oneIn, 0);
            carrier.open = null;
        }
        if (carrier.drawnWait != null && locks != null) {
            locks.keep(carrier.drawnWait, ParkedStacks.UNKNOWN);
            carrier.drawnWait = null;
        }
    }

    void drainTo(Wire.Batch.Builder batch) throws IOException {
        for (Iterator<OfCarrier> all = carriers.iterator(); all.hasNext(); ) {
            OfCarrier carrier = all.next();
            boolean ended = carrier.lane.hasEnded();
            drain(carrier, batch);
            if (ended) {
                all.remove();
                carrier.stretches.release();
                lanes.shares.lanes.release(CARRIER_BYTES);
            }
        }
        if (locks != null) {
            locks.drainTo(batch);
        }
        stacks.drainTo(batch);
        atMonitors.trim();
    }

    @SuppressWarnings("ReferenceEquality") // Whether it is still the same stretch.
    private void drain(OfCarrier carrier, Wire.Batch.Builder batch) throws IOException {
        Stretch open = carrier.open;
        long now = System.nanoTime();
        boolean stillOpen = open == carrier.open;
        Wire.Spans.Builder drained = Wire.Spans.newBuilder().setThread(carrier.lane.id);
        unsentBytes += carrier.stretches.drainTo(drained);
        if (open != null && stillOpen) {
            carrier.stretches.addOpen(drained, open.stack, open.startNanos, now, open.oneIn, 0);
        }
        if (drained.getPackedCount() > 0) {
            batch.addResumptions(drained);
        }
    }

    /** Gives the budget back the blocks of the last batch's stretches, and returns their bytes. */
    long releaseSent() {
        long bytes = unsentBytes;
        budget.release(bytes);
        unsentBytes = 0;
        return bytes;
    }

    void forgetSentStacks() {
        stacks.forget();
    }
}
