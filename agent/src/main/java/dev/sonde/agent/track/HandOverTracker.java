package dev.sonde.agent.track;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** Follows executions from thread to thread: through hand-overs, and through a virtual thread's mounts. */
final class HandOverTracker {
    /** A task that has not begun by then was cancelled, most likely, and must not be kept alive. */
    private static final long HAND_OVER_NANOS = TimeUnit.MINUTES.toNanos(1);

    private static final int MAX_NESTING = 64;

    /** While very many tasks wait, those that a thread hands over within this time share one note of it. */
    private static final long SAME_MOMENT_NANOS = 1_000_000;

    record HandOver(RunningExecution execution, int depth, long atNanos) {}

    /** How long handed-over tasks have waited for a thread, in all. */
    final LongAdder queuedNanos = new LongAdder();

    final IdentityTable<ExecutionSegment> parked;

    private final IdentityTable<HandOver> handedOver;
    private final Lanes lanes;

    HandOverTracker(Lanes lanes) {
        this.lanes = lanes;
        this.parked = new IdentityTable<>(lanes.shares.parked);
        this.handedOver = new IdentityTable<>(lanes.shares.handOvers);
    }

    ExecutionSegment begin(RunningExecution execution, int depth, boolean wholeThread) {
        ThreadLane lane = lanes.current();
        ExecutionSegment segment =
                new ExecutionSegment(lanes, execution, Thread.currentThread(), depth, lane.current(), wholeThread);
        if (execution.trace != null) {
            execution.trace.open();
        }
        lane.switchTo(segment);
        return segment;
    }

    /** Begins a use case that has a name of its own, unless the thread is in that one already, as in a recursion. */
    @Nullable
    ExecutionSegment beginNamed(String name, UseCases useCases) {
        int nesting = 0;
        for (ExecutionSegment open = live(); open != null; open = open.outer) {
            if (open.execution.useCase.equals(name) && open.depth == 0) {
                return null;
            }
            nesting++;
        }
        if (nesting >= MAX_NESTING) {
            lanes.losses.add(Losses.Cause.NESTING);
            return null;
        }
        return begin(useCases.begin(name), 0, false);
    }

    /** The thread's innermost segment, after ending those that were closed from elsewhere. */
    private @Nullable ExecutionSegment live() {
        ThreadLane lane = lanes.current();
        ExecutionSegment segment = lane.current();
        while (segment != null && segment.disowned && !segment.ended) {
            end(segment);
            segment = lane.current();
        }
        return segment;
    }

    /** Ends a segment, and any that began inside it and are still open. */
    @SuppressWarnings("ReferenceEquality") // Threads may override equals.
    void end(ExecutionSegment segment) {
        if (segment.thread != Thread.currentThread()) {
            // Only its own thread may touch it, and will at its next hook.
            segment.execution.returns(System.nanoTime());
            segment.disowned = true;
            return;
        }
        if (segment.ended) {
            return;
        }
        try {
            endOwn(segment);
        } catch (VirtualMachineError e) {
            // The thread's next hook ends it. Otherwise all that the thread does from here on would count for it.
            segment.disowned = true;
            if (segment.depth == 0) {
                segment.execution.untimed = true;
            }
            throw e;
        }
    }

    private void endOwn(ExecutionSegment segment) {
        ThreadLane lane = lanes.current();
        ExecutionSegment innermost = lane.current();
        if (!encloses(segment, innermost)) {
            // A virtual thread that found no room to park, or that JDK 21 unmounts just before it ends.
            parked.take(segment.thread);
            close(segment, System.nanoTime());
            return;
        }
        long now = lane.switchTo(segment.outer);
        for (ExecutionSegment open = innermost; open != null && open != segment.outer; open = open.outer) {
            close(open, now);
        }
    }

    private static boolean encloses(ExecutionSegment segment, @Nullable ExecutionSegment inner) {
        while (inner != null && inner != segment) {
            inner = inner.outer;
        }
        return inner != null;
    }

    private static void close(ExecutionSegment segment, long nowNanos) {
        segment.ended = true;
        if (segment.steps != null) {
            segment.steps.release();
        }
        if (segment.depth == 0) {
            segment.execution.returns(nowNanos);
        }
        handOnCounters(segment);
        ExecutionTrace trace = segment.execution.trace;
        if (trace != null) {
            trace.close(nowNanos);
        }
    }

    private static void handOnCounters(ExecutionSegment segment) {
        if (segment.counters != null && segment.execution.leases != null) {
            segment.execution.leases.handOn(segment.counters);
            segment.counters = null;
        }
    }

    void endAll() {
        for (ExecutionSegment open = lanes.current().current(); open != null; open = open.outer) {
            end(open);
        }
    }

    @Nullable
    RunningExecution execution() {
        ExecutionSegment segment = live();
        return segment == null ? null : segment.execution;
    }

    boolean isInUseCase() {
        return live() != null;
    }

    /** Whether this thread works for an execution, and not merely because one has started it. */
    boolean isInTask() {
        ExecutionSegment segment = live();
        return segment != null && !segment.wholeThread;
    }

    /** Whether this thread is inside the very method in which an execution began. */
    boolean isAtRoot() {
        ExecutionSegment segment = live();
        return segment != null && segment.depth == 0;
    }

    void tag(String name, String value) {
        ExecutionSegment segment = live();
        AccountedExecution accounted = segment == null ? null : segment.execution.accounted;
        if (segment != null && accounted != null) {
            if (accounted.isWithheld()) {
                // What came before the consent stays in a span without it.
                lanes.current().switchTo(segment);
            }
            accounted.tag(name, value);
            lanes.current().switchTo(segment);
        }
    }

    void handOver(Object task) {
        ThreadLane lane = lanes.current();
        ExecutionSegment from = lane.current();
        if (from == null) {
            return;
        }
        if (from.execution.accounted != null) {
            from.execution.accounted.handsOver();
        }
        long now = System.nanoTime();
        HandOver handOver = from.lastHandOver;
        boolean own = false;
        if (handOver == null || now - handOver.atNanos > SAME_MOMENT_NANOS || !handedOver.isBusy()) {
            handOver = new HandOver(from.execution, from.depth + 1, now);
            from.lastHandOver = handOver;
            own = true;
        }
        if (!handedOver.put(task, handOver, own)) {
            lanes.losses.add(Losses.Cause.HAND_OVER);
        }
    }

    void withdraw(Object task) {
        handedOver.take(task);
    }

    @Nullable
    ExecutionSegment resume(Object task, boolean wholeThread) {
        HandOver handOver = handedOver.take(task);
        if (handOver == null) {
            return null;
        }
        ExecutionSegment segment = begin(handOver.execution, handOver.depth, wholeThread);
        queuedNanos.add(segment.sinceNanos - handOver.atNanos);
        handOver.execution.queued(segment.sinceNanos - handOver.atNanos);
        return segment;
    }

    /** Resumes work that has waited for its input, and not in a queue. */
    @Nullable
    ExecutionSegment carryOn(Object key) {
        HandOver handOver = handedOver.take(key);
        return handOver == null ? null : begin(handOver.execution, handOver.depth, false);
    }

    void mount(Object thread) {
        ExecutionSegment segment = parked.take(thread);
        if (segment != null) {
            segment.toggleParked();
            lanes.current().switchTo(segment);
        }
    }

    void unmount(Object thread) {
        ThreadLane lane = lanes.current();
        ExecutionSegment segment = lane.current();
        if (segment == null) {
            return;
        }
        lane.switchTo(null);
        // Its frames hold pages of its counters, so it keeps them if it can. Otherwise they go to another thread of the
        // same execution: calls stay exact, but two threads may then race on one branch counter.
        ExecutionTrace trace = segment.execution.trace;
        if (trace == null) {
            // Totals count only calls, and each call looks its page up afresh.
            handOnCounters(segment);
        } else if (trace.countersAreScarce()) {
            lanes.losses.add(Losses.Cause.SHARED);
            handOnCounters(segment);
        }
        segment.toggleParked();
        if (!parked.put(thread, segment, false)) {
            lanes.losses.add(Losses.Cause.PARKED);
        }
    }

    void forgetStaleHandOvers() {
        long now = System.nanoTime();
        handedOver.removeIf(handOver -> now - handOver.atNanos > HAND_OVER_NANOS);
        handedOver.trim();
        parked.trim();
    }
}
