package dev.sonde.agent.track;

import org.jspecify.annotations.Nullable;

/** One run of a use case. It has a trace of its own, or adds to its use case's totals. */
final class Execution {
    private final long owner;

    final @Nullable Visit visit;

    final String useCase;
    final long startNanos = System.nanoTime();
    final @Nullable Trace trace;

    /** Where its threads count, unless that is in the background. */
    final @Nullable Lender lender;

    private final @Nullable UseCase totals;
    private volatile boolean returned;

    private Execution(
            long owner,
            String useCase,
            @Nullable Trace trace,
            @Nullable UseCase totals,
            @Nullable Lender lender,
            @Nullable Visit visit) {
        this.visit = visit;
        this.owner = owner;
        this.useCase = useCase;
        this.trace = trace;
        this.totals = totals;
        this.lender = lender;
    }

    static Execution traced(long id, String useCase, Trace trace) {
        return new Execution(id, useCase, trace, null, trace, null);
    }

    static Execution summed(UseCase totals, String name, boolean counted) {
        return new Execution(totals.id, name, null, totals, counted ? totals : null, null);
    }

    static Execution visited(Visit visit, String name) {
        return new Execution(0, name, null, null, null, visit);
    }

    /** What its spans are tagged with. */
    long owner() {
        return visit == null ? owner : visit.owner();
    }

    /** The method in which it began has ended; work that was handed over may go on. */
    void returns(long nowNanos) {
        if (!returned && totals != null) {
            totals.ended(nowNanos - startNanos);
        }
        if (!returned && visit != null) {
            visit.returns(nowNanos - startNanos);
        }
        returned = true;
    }

    boolean hasReturned() {
        return returned;
    }
}
