package dev.sonde.record.agent;

import dev.sonde.common.TargetException;
import dev.sonde.wire.PackedBatch;
import dev.sonde.wire.Wire;
import dev.sonde.wire.meter.KernelFile;
import dev.sonde.wire.meter.KernelMetrics;
import dev.sonde.wire.meter.Ticker;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A link to an agent that spares its host the reading of Linux's files. It takes the metrics that it can read out of the
 * plan, and adds their tracks to each batch. Whatever it cannot read is left to the agent.
 */
final class OutsideMeter implements AgentLink {
    /** Room for the accounts of 60,000 threads. */
    private static final long MAX_BYTES = 64 << 20;

    /** Enough for about a thousand threads at each tick. */
    private static final long ALLOWANCE_NANOS = 5_000_000;

    /** A command may start many JVMs, and each takes only this part of the tool's descriptors. */
    private static final int DESCRIPTORS_ONE_IN = 16;

    private final AgentLink agent;
    private final KernelMetrics kernel;
    private final Set<String> taken = new HashSet<>();
    private final Map<Long, Wire.ThreadName> names = new HashMap<>();

    /** Null if the agent reads everything. */
    private @Nullable Ticker ticker;

    private boolean ticking;

    OutsideMeter(AgentLink agent, Path root, long process) {
        this.agent = agent;
        kernel = new KernelMetrics(root, Long.toString(process), tid -> null, OutsideMeter::descriptors);
    }

    private static long descriptors() {
        try {
            KernelFile limits = new KernelFile(Path.of("/proc/self/limits"), false).read();
            return (long) limits.after("Max open files", 0) / DESCRIPTORS_ONE_IN;
        } catch (IOException unknown) {
            return 0;
        }
    }

    @Override
    public Wire.Reply ask(Wire.Command.Builder command, Duration timeout) {
        if (command.hasStart() && command.getStart().getTickNanos() > 0) {
            command.setStart(share(command.getStart()));
        }
        Wire.Reply reply = agent.ask(command, timeout);
        try {
            if (ticker != null && reply.hasStarted() && !reply.getStarted().getOnlySampling()) {
                begin(ticker, reply.getStarted());
            } else if (ticker != null && ticking && command.hasCollect()) {
                Wire.Batch batch = withTracks(
                        ticker, reply.getBatch(), command.getCollect().getLast(), timeout);
                return reply.toBuilder().setBatch(batch).build();
            }
            return reply;
        } catch (IOException inMemory) {
            throw new UncheckedIOException(inMemory);
        }
    }

    /** Returns the agent's part of the plan. */
    private Wire.Plan share(Wire.Plan plan) {
        Ticker trial = new Ticker(plan.getMetricsList(), plan.getTickNanos(), MAX_BYTES, ALLOWANCE_NANOS);
        kernel.addTo(trial, false);
        plan.getMetricsList().stream().filter(trial::gives).forEach(taken::add);
        if (taken.isEmpty()) {
            trial.close();
            return plan;
        }
        ticker = trial;
        return plan.toBuilder()
                .clearMetrics()
                .addAllMetrics(plan.getMetricsList().stream()
                        .filter(metric -> !taken.contains(metric))
                        .toList())
                .addAllOutsideMetrics(taken)
                .build();
    }

    private void begin(Ticker running, Wire.Started started) throws IOException {
        running.startAfresh();
        taken.removeAll(started.getUnavailableMap().keySet());
        if (!ticking) {
            ticking = true;
            Thread thread = new Thread(running::tickUntilClosed, "sonde-outside-meter");
            thread.setDaemon(true);
            thread.start();
        }
    }

    private Wire.Batch withTracks(Ticker running, Wire.Batch batch, boolean toolLeaves, Duration timeout)
            throws IOException {
        Wire.Batch.Builder drained = Wire.Batch.newBuilder();
        Set<Long> alive = new HashSet<>();
        synchronized (running) {
            running.drainTo(drained, batch.getLast() || batch.getWithheld() || toolLeaves);
            kernel.threads.forEachId(alive::add);
        }
        boolean consented = !batch.getWithheld() && consentStillHolds(timeout);
        if (batch.getLast()) {
            // The host's exit has waited for that reading.
            close();
        }
        for (Wire.ThreadName name : batch.getThreadNamesList()) {
            names.put(name.getKernelId(), name);
            alive.add(name.getKernelId());
        }
        Wire.Batch.Builder whole = batch.toBuilder();
        if (consented) {
            Wire.Batch own = PackedBatch.unpacked(drained.build());
            own.getTracksList().stream()
                    .filter(track -> taken.contains(track.getMetric()))
                    .forEach(track -> whole.addTracks(named(track)));
            whole.putAllLosses(own.getLossesMap()).setEventsLost(batch.getEventsLost() || own.getEventsLost());
        } else {
            whole.setEventsLost(true);
        }
        names.keySet().retainAll(alive);
        return whole.build();
    }

    /** The agent looked at the consent before it sent the batch, and the readings go on past that moment. */
    private boolean consentStillHolds(Duration timeout) {
        try {
            return agent.ask(Wire.Command.newBuilder().setCheckConsent(Wire.CheckConsent.getDefaultInstance()), timeout)
                    .getConsentHolds();
        } catch (TargetException gone) {
            // The agent's part of the batch is whole, and the next command reports the loss of the JVM.
            return false;
        }
    }

    private Wire.Track named(Wire.Track track) {
        Wire.ThreadName name = names.get(-track.getThread());
        return name == null
                ? track
                : track.toBuilder()
                        .setThread(name.getThread())
                        .setPart(name.getName())
                        .build();
    }

    @Override
    public boolean isOpen() {
        return agent.isOpen();
    }

    @Override
    public boolean isLocal() {
        return agent.isLocal();
    }

    @Override
    public void close() {
        agent.close();
        if (ticker != null) {
            ticker.close();
        }
    }
}
