package dev.sonde.agent.track;

import org.jspecify.annotations.Nullable;

/** The part of an execution that one thread runs. Only that thread, or its carrier, changes it. */
final class ExecutionSegment {
    final Lanes lanes;
    final RunningExecution execution;
    final Thread thread;

    /** The number of hand-overs since the execution began. */
    final int depth;

    /** What the thread was doing before, as when a fork-join worker helps with another task while it waits. */
    final @Nullable ExecutionSegment outer;

    /** A whole platform thread, which may be a pool or timer that a request merely happened to start. */
    final boolean wholeThread;

    /** Set by another thread: such a thread has outlived its execution, or the use case was closed elsewhere. */
    volatile boolean disowned;

    private @Nullable Counters counters;

    /** Where the counters came from. Its execution has others once it is renamed. */
    private @Nullable CounterLeases lender;

    @Nullable
    Steps steps;

    HandOverTracker.@Nullable HandOver lastHandOver;

    /** The application's line for the outcall that it works towards. */
    CallerLines.@Nullable Carried line;

    /** The last task that it handed over, the executor that got it first, and the number of that executor's method. */
    @Nullable
    Object lastTask;

    @Nullable
    Object lastExecutor;

    int lastMethod;
    boolean ended;

    /** It began in a listener of messages. */
    boolean inListener;

    /** When it last came onto a platform thread, and that thread's meters then. */
    volatile long sinceNanos;

    long sinceCpuNanos;
    long sinceAllocatedBytes;

    /** Odd while a virtual thread is unmounted; a new value means a new wait. */
    volatile int parkings;

    ExecutionSegment(
            Lanes lanes,
            RunningExecution execution,
            Thread thread,
            int depth,
            @Nullable ExecutionSegment outer,
            boolean wholeThread) {
        this.lanes = lanes;
        this.execution = execution;
        this.thread = thread;
        this.depth = depth;
        this.outer = outer;
        this.wholeThread = wholeThread;
    }

    /** Its counters, unless its execution counts in the background. */
    @Nullable
    Counters borrowCounters() {
        CounterLeases leases = execution.leases();
        if (leases != lender) {
            handOnCounters();
        }
        if (leases != null && counters == null) {
            counters = leases.borrow();
            lender = leases;
        }
        return counters;
    }

    void handOnCounters() {
        if (counters != null && lender != null) {
            lender.handOn(counters);
            counters = null;
        }
    }

    /** Its table for a fleet's probes, if its execution is being measured. */
    @Nullable
    Steps steps() {
        if (execution.accounted != null && (steps == null || steps.isClosed())) {
            steps = execution.accounted.borrow();
            if (steps != null && wholeThread) {
                steps.release();
            }
        }
        return steps;
    }

    @SuppressWarnings({"NonAtomicVolatileUpdate"}) // One writer at a time.
    void toggleParked() {
        parkings++;
    }
}
