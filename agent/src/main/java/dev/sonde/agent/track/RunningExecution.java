package dev.sonde.agent.track;

import dev.sonde.wire.Protocol;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** One run of a use case. It has a trace of its own, or adds to its use case's totals. */
final class RunningExecution {
    private final long owner;

    final @Nullable AccountedExecution accounted;

    final String useCase;
    final long startNanos = System.nanoTime();
    final @Nullable ExecutionTrace trace;

    /** Where its threads count, unless that is in the background. */
    final @Nullable CounterLeases leases;

    private final @Nullable UseCaseTotals totals;
    private volatile boolean returned;

    /** Its end was missed, so its latency is unknown. */
    volatile boolean untimed;

    private final @Nullable Deque<Outcalls.Call> held;
    private int heldCount;

    private RunningExecution(
            long owner,
            String useCase,
            @Nullable ExecutionTrace trace,
            @Nullable UseCaseTotals totals,
            @Nullable CounterLeases leases,
            @Nullable AccountedExecution accounted) {
        this.accounted = accounted;
        this.held = accounted == null ? null : new ConcurrentLinkedDeque<>();
        this.owner = owner;
        this.useCase = useCase;
        this.trace = trace;
        this.totals = totals;
        this.leases = leases;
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

    /** The method in which it began has ended; work that was handed over may go on. */
    void returns(long nowNanos) {
        if (!returned && !untimed && totals != null) {
            totals.ended(nowNanos - startNanos);
            totals.kept.offer(owner, startNanos, nowNanos - startNanos);
        }
        if (!returned && !untimed && accounted != null) {
            accounted.returns(nowNanos - startNanos);
        }
        returned = true;
        release();
    }

    /** Keeps a call until the execution returns. False if the call is to be counted now. */
    boolean hold(Outcalls.Call call, int most) {
        if (held == null || heldCount++ >= most || accounted == null || accounted.isWithheld()) {
            return false;
        }
        held.add(call);
        if (returned) {
            release();
        }
        return true;
    }

    private void release() {
        if (held != null) {
            for (Outcalls.Call call = held.poll(); call != null; call = held.poll()) {
                call.countHeld();
            }
        }
    }

    void queued(long nanos) {
        if (totals != null) {
            totals.queuedNanos.addAndGet(nanos);
        }
    }

    boolean hasReturned() {
        return returned;
    }
}
