package dev.sonde.benchmarks.cost;

import dev.sonde.profile.Event;
import dev.sonde.record.agent.AgentSession;
import dev.sonde.record.agent.Batch;
import dev.sonde.record.target.AgentSetup;
import dev.sonde.record.target.Attach;
import dev.sonde.search.trace.Fitness;
import dev.sonde.search.trace.Tracer;
import dev.sonde.wire.Wire;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.HashSet;
import java.util.Set;

/** Plays the part of {@code search}: it gives a host the plan of a search with one user, and collects the traces. */
final class Tracing implements AutoCloseable {
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private final AgentSession session;
    private final Set<Long> countedMethods = new HashSet<>();
    private long traces;
    private double sampledNanos;
    private boolean statements;
    private long toolNanos;

    Tracing(HostCommand command, long pid) {
        AgentSetup agent = AgentSetup.of(command.setup().sonde(command.mode()).agentJar());
        session = AgentSession.start(
                Attach.to(pid, agent).endpoint(), Tracer.plan(command.workload().includes(), Fitness.TIME));
    }

    /** A search collects after each generation, so a turn does too. */
    void collect() {
        long before = THREADS.getCurrentThreadCpuTime();
        Batch batch = session.collect();
        toolNanos += THREADS.getCurrentThreadCpuTime() - before;
        for (Wire.Execution execution : batch.executions()) {
            traces += execution.getCountsLost() ? 0 : 1;
        }
        batch.executions().stream().findFirst().ifPresent(first -> countedMethods.addAll(first.getMethodsList()));
        sampledNanos += batch.samples().stream()
                .filter(sample -> sample.event().equals(Event.CPU))
                .mapToDouble(sample -> sample.value())
                .sum();
        statements |= batch.report().getOutcallsCount() > 0;
    }

    /** The CPU time of receiving and decoding, which is only a part of what a search does with traces. */
    long toolNanos() {
        return toolNanos;
    }

    Evidence evidence(Evidence.Expected expected) {
        return Evidence.of(expected, traces, sampledNanos, statements, countedMethods.size());
    }

    @Override
    public void close() {
        session.abandon();
    }
}
