package dev.sonde.agent.track;

import org.jspecify.annotations.Nullable;

/** One run of a use case. */
final class Execution {
    /** What its spans are tagged with. */
    final long owner;

    final String useCase;
    final long startNanos;

    /** Its own counts and costs, when the plan keeps executions apart. */
    final @Nullable Trace trace;

    /** Whether the method in which it began has ended; work that was handed over may go on. */
    volatile boolean returned;

    Execution(long owner, String useCase, long startNanos, @Nullable Trace trace) {
        this.owner = owner;
        this.useCase = useCase;
        this.startNanos = startNanos;
        this.trace = trace;
    }
}
