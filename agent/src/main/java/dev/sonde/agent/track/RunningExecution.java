package dev.sonde.agent.track;

import dev.sonde.wire.Protocol;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import org.jspecify.annotations.Nullable;

/** One run of a use case. It has a trace of its own, or adds to its use case's totals. */
final class RunningExecution {
    private static final AtomicIntegerFieldUpdater<RunningExecution> DRAWN =
            AtomicIntegerFieldUpdater.newUpdater(RunningExecution.class, "drawn");

    private volatile long owner;

    final @Nullable AccountedExecution accounted;

    private volatile String useCase;
    final long startNanos = System.nanoTime();
    final @Nullable ExecutionTrace trace;

    /** Set before any other thread can know the execution. Without one, it ends with the method in which it began. */
    @Nullable
    InboundRequest request;

    /** For a named use case: the request inside which it began. Set as {@link #request} is. */
    @Nullable
    InboundRequest enclosing;

    private @Nullable String traceparent;
    private volatile @Nullable CounterLeases leases;

    private volatile @Nullable UseCaseTotals totals;
    private volatile boolean returned;

    /** Its end was missed, so its latency is unknown. */
    volatile boolean untimed;

    /** Only in a fleet. */
    final @Nullable HeldOutcalls heldOutcalls;

    /** 1 once it has been drawn whether it is examined. */
    private volatile int drawn;

    /** Null unless its repeated calls are looked for. */
    volatile @Nullable ExaminedExecution examined;

    private RunningExecution(
            long owner,
            String useCase,
            @Nullable ExecutionTrace trace,
            @Nullable UseCaseTotals totals,
            @Nullable CounterLeases leases,
            @Nullable AccountedExecution accounted) {
        this.accounted = accounted;
        this.owner = owner;
        this.useCase = useCase;
        this.trace = trace;
        this.totals = totals;
        this.leases = leases;
        this.heldOutcalls = accounted == null ? null : new HeldOutcalls(this);
    }

    static RunningExecution traced(long id, String useCase, ExecutionTrace trace) {
        return new RunningExecution(id, useCase, trace, null, trace, null);
    }

    static RunningExecution summed(UseCaseTotals totals, String name, boolean counted) {
        long serial = ThreadLocalRandom.current().nextLong() >>> (Protocol.USE_CASE_BITS + 1);
        return new RunningExecution(
                serial << Protocol.USE_CASE_BITS | totals.id, name, null, totals, counted ? totals : null, null);
    }

    static RunningExecution ofFleet(AccountedExecution accounted, String name) {
        return new RunningExecution(0, name, null, null, null, accounted);
    }

    /** What its spans are tagged with. */
    long owner() {
        return accounted == null ? owner : accounted.owner();
    }

    /** The request that it is, or is a part of. */
    @Nullable
    InboundRequest nearestRequest() {
        return request == null ? enclosing : request;
    }

    String useCase() {
        return useCase;
    }

    /** Where its threads count, unless that is in the background. */
    @Nullable
    CounterLeases leases() {
        return leases;
    }

    /** Its trace stays open until the request ends, also while no thread works for it. */
    void belongsTo(InboundRequest given, @Nullable String header) {
        request = given;
        traceparent = header;
        if (trace != null) {
            trace.open();
        }
    }

    /** With totals, it moves to them. What it has done so far stays where that was counted. */
    void rename(String name, @Nullable UseCaseTotals next) {
        useCase = name;
        UseCaseTotals last = totals;
        if (last != null && next != null) {
            last.begun.decrementAndGet();
            owner = owner - last.id + next.id;
            totals = next;
            leases = leases == null ? null : next;
        }
    }

    /** The method in which it began has ended; work that was handed over may go on. */
    void methodEnds(long nowNanos) {
        if (request == null && !returned) {
            returns(nowNanos, -1);
        }
    }

    /** The class of the status is 1 to 5, 0 for a connection that closed first, or -1 for none. */
    void returns(long nowNanos, int statusClass) {
        UseCaseTotals of = totals;
        boolean timed = !untimed || request != null;
        if (timed && of != null) {
            of.ended(nowNanos - startNanos, statusClass);
            of.kept.offer(owner, startNanos, nowNanos - startNanos, traceparent);
        }
        if (timed && accounted != null) {
            accounted.returns(nowNanos - startNanos, statusClass);
        }
        finish(nowNanos);
    }

    /** Its request is over, but the answer was not seen. */
    void unanswered() {
        UseCaseTotals of = totals;
        if (of != null) {
            of.unanswered.incrementAndGet();
        }
        if (accounted != null) {
            accounted.unanswered();
        }
        finish(System.nanoTime());
    }

    /** It turned out to be no execution of its own. */
    void cancel() {
        UseCaseTotals of = totals;
        if (of != null) {
            of.begun.decrementAndGet();
        }
        if (accounted != null) {
            accounted.cancel();
        }
        finish(System.nanoTime());
    }

    private void finish(long nowNanos) {
        returned = true;
        endExamination();
        if (heldOutcalls != null) {
            heldOutcalls.release();
        }
        if (trace != null && request != null) {
            trace.close(nowNanos);
        }
    }

    boolean isFirstToDraw() {
        return drawn == 0 && DRAWN.compareAndSet(this, 0, 1);
    }

    void endExamination() {
        ExaminedExecution calls = examined;
        if (calls != null) {
            calls.end(OutcallSums.ownerOf(this));
        }
    }

    void answeredOutside() {
        if (trace != null) {
            trace.answeredOutside = true;
        }
        UseCaseTotals of = totals;
        if (of != null) {
            of.answeredOutside(Thread.currentThread().getName());
        }
    }

    /** Whether a fleet may collect nothing of it at present. */
    boolean isWithheld() {
        return accounted != null && accounted.isWithheld();
    }

    void queued(long nanos) {
        UseCaseTotals of = totals;
        if (of != null) {
            of.queuedNanos.addAndGet(nanos);
        }
    }

    boolean hasReturned() {
        return returned;
    }
}
