package dev.sonde.agent.track;

import dev.sonde.agent.hook.Hook;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** Follows executions from thread to thread: through tasks that are handed over, and through callbacks. */
final class HandOverTracker {
    /** A task that has not begun by then was cancelled, most likely, and must not be kept alive. */
    private static final long HAND_OVER_NANOS = TimeUnit.MINUTES.toNanos(1);

    private static final int MAX_NESTING = 64;

    /** While very many tasks wait, those that a thread hands over within this time share one note of it. */
    private static final long SAME_MOMENT_NANOS = 1_000_000;

    /** A task that submits itself again and again is a loop of the application's, and not the work of one execution. */
    private static final int MAX_DEPTH_AFTER_RETURN = 32;

    /** {@code awaited} is for a callback or a delayed task. Once its execution is over, that is no longer work for it. */
    record HandOver(
            RunningExecution execution, int depth, long atNanos, boolean awaited, CallerLines.@Nullable Carried line) {
        boolean hasLapsed() {
            return owner().hasReturned() && awaited;
        }

        /** A named method that sets up a callback has mostly returned before that is called, while its request waits. */
        RunningExecution owner() {
            InboundRequest enclosing = execution.enclosing;
            return awaited && enclosing != null && execution.hasReturned() ? enclosing.execution : execution;
        }
    }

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
            if (open.execution.useCase().equals(name) && open.depth == 0) {
                return null;
            }
            nesting++;
        }
        if (nesting >= MAX_NESTING) {
            lanes.losses.add(Losses.Cause.NESTING);
            return null;
        }
        InboundRequest enclosing = request();
        RunningExecution named = useCases.begin(name);
        named.enclosing = enclosing;
        return begin(named, 0, false);
    }

    /** Begins the use case of a listener, unless the thread is inside a listener that passes its message on. */
    @Nullable
    ExecutionSegment beginDelivery(String name, UseCases useCases) {
        for (ExecutionSegment open = live(); open != null; open = open.outer) {
            if (open.inListener) {
                return null;
            }
        }
        ExecutionSegment segment = beginNamed(name, useCases);
        if (segment != null) {
            segment.inListener = true;
        }
        return segment;
    }

    /** The thread's innermost segment, after ending those that were closed from elsewhere. */
    @Nullable
    ExecutionSegment live() {
        return liveOn(lanes.current());
    }

    /** The same, for a caller that has the thread's lane at hand. */
    @Nullable
    ExecutionSegment liveOn(ThreadLane lane) {
        ExecutionSegment segment = lane.current();
        while (segment != null && segment.disowned && !segment.ended) {
            end(segment);
            segment = lane.current();
        }
        return segment;
    }

    /** Ends a segment, and any that began inside it and are still open. One of an earlier plan is passed over. */
    @SuppressWarnings("ReferenceEquality") // Threads may override equals.
    void end(ExecutionSegment segment) {
        if (!follows(segment)) {
            return;
        }
        if (segment.thread != Thread.currentThread()) {
            // Only its own thread may touch it, and will at its next hook.
            segment.execution.methodEnds(System.nanoTime());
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
        segment.lastTask = null;
        if (segment.steps != null) {
            segment.steps.release();
        }
        if (segment.depth == 0) {
            segment.execution.methodEnds(nowNanos);
        }
        segment.handOnCounters();
        ExecutionTrace trace = segment.execution.trace;
        if (trace != null) {
            trace.close(nowNanos);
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

    /** The request that this thread works for, also from inside a named use case. */
    @Nullable
    InboundRequest request() {
        RunningExecution execution = execution();
        return execution == null ? null : execution.nearestRequest();
    }

    boolean isInUseCase() {
        return live() != null;
    }

    /** False for a segment that began under an earlier plan. */
    boolean follows(ExecutionSegment segment) {
        return segment.lanes == lanes;
    }

    /**
     * A new request begins on this thread. So whatever another execution handed to it was a part of the server, such as
     * the loop that reads a connection, and not that execution's work.
     */
    void leaveServerTask() {
        ExecutionSegment segment = live();
        if (segment != null && segment.depth > 0 && segment.execution.request != null) {
            segment.disowned = true;
        }
    }

    /** Has this thread count under the execution's new name from here on. */
    void renamed(RunningExecution execution) {
        if (execution.leases() != null || execution.accounted != null) {
            ExecutionSegment segment = live();
            if (segment != null && segment.execution == execution) {
                lanes.current().switchTo(segment);
            }
        }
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

    /**
     * Notes that the task is work for the present execution. The hook says how it was handed over, and {@code method} by
     * which of the executor's methods.
     */
    void handOver(Hook hook, Object task, @Nullable Object executor, int method) {
        ExecutionSegment from = live();
        if (from == null || !mayHandOver(from, hook) || isPassedOn(from, hook, task, executor, method)) {
            return;
        }
        if (from.execution.accounted != null) {
            from.execution.accounted.handsOver();
        }
        long now = System.nanoTime();
        boolean awaited = hook == Hook.AWAIT;
        HandOver handOver = from.lastHandOver;
        CallerLines.Carried line = CallerLines.Carried.unused(from.line);
        boolean own = false;
        if (handOver == null
                || handOver.awaited != awaited
                || handOver.line != line
                || now - handOver.atNanos > SAME_MOMENT_NANOS
                || !handedOver.isBusy()) {
            handOver = new HandOver(from.execution, from.depth + 1, now, awaited, line);
            from.lastHandOver = handOver;
            own = true;
        }
        if (!(hook == Hook.HAND_OVER
                ? handedOver.put(task, handOver, own)
                : handedOver.putWeakly(task, handOver, own))) {
            lanes.losses.add(Losses.Cause.HAND_OVER);
        }
    }

    private static boolean mayHandOver(ExecutionSegment from, Hook hook) {
        InboundRequest request = from.execution.nearestRequest();
        return !from.execution.hasReturned()
                || (request != null && !request.isOver())
                || (hook != Hook.AWAIT && !from.wholeThread && from.depth < MAX_DEPTH_AFTER_RETURN);
    }

    /** Whether one executor merely passes the task on to another. The same task given to the same method is a new one. */
    private static boolean isPassedOn(
            ExecutionSegment from, Hook hook, Object task, @Nullable Object executor, int method) {
        if (executor == null) {
            return false;
        }
        boolean passedOn = task == from.lastTask && (executor != from.lastExecutor || method != from.lastMethod);
        if (!passedOn) {
            from.lastExecutor = executor;
            from.lastMethod = method;
        }
        // The JDK's pools pass nothing on.
        from.lastTask = hook == Hook.HAND_OVER ? null : task;
        return passedOn;
    }

    void withdraw(Object task) {
        handedOver.take(task);
    }

    /** Begins the segment of a task that a pool or thread of the JDK runs. */
    @Nullable
    ExecutionSegment resume(Object task, boolean wholeThread) {
        HandOver handOver = handedOver.take(task);
        return handOver == null || handOver.hasLapsed() ? null : resume(handOver, wholeThread);
    }

    /** The same for any other task or callback, which is often called by the very thread that handed it over. */
    @Nullable
    ExecutionSegment call(Object task, boolean again) {
        HandOver handOver = again ? handedOver.find(task) : handedOver.take(task);
        if (handOver == null || handOver.hasLapsed()) {
            return null;
        }
        ExecutionSegment present = live();
        if (present != null && present.wholeThread) {
            // A thread that runs the tasks of others is a pool's.
            present.disowned = !handOver.awaited && present.execution != handOver.owner();
        } else if (present != null && present.execution == handOver.owner() && !bringsLine(handOver, present)) {
            present.lastTask = null;
            return null;
        }
        return resume(handOver, false);
    }

    private static boolean bringsLine(HandOver handOver, ExecutionSegment present) {
        return handOver.line != present.line && CallerLines.Carried.unused(handOver.line) != null;
    }

    private ExecutionSegment resume(HandOver handOver, boolean wholeThread) {
        ExecutionSegment segment = begin(handOver.owner(), handOver.depth, wholeThread);
        segment.line = handOver.line;
        if (!handOver.awaited) {
            queuedNanos.add(segment.sinceNanos - handOver.atNanos);
            handOver.execution.queued(segment.sinceNanos - handOver.atNanos);
        }
        return segment;
    }

    /** Has this thread work for the execution, unless it does so already. */
    @Nullable
    ExecutionSegment join(RunningExecution execution) {
        ExecutionSegment present = live();
        return present != null && present.execution == execution && !present.wholeThread
                ? null
                : begin(execution, 0, false);
    }

    void forgetStaleHandOvers() {
        long now = System.nanoTime();
        handedOver.removeIf(
                handOver -> handOver.awaited ? handOver.hasLapsed() : now - handOver.atNanos > HAND_OVER_NANOS);
        handedOver.trim();
        parked.trim();
    }
}
