package dev.sonde.record;

import dev.sonde.profile.Activity;
import dev.sonde.profile.Execution;
import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.Spending;
import dev.sonde.profile.Stack;
import dev.sonde.record.agent.AgentSample;
import dev.sonde.record.agent.Batch;
import dev.sonde.record.agent.Span;
import dev.sonde.wire.Wire;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongFunction;

/** Says where the latency of one JVM's use cases went: in all, and in each execution that the agent kept. */
final class LatencyConverter {
    /** A sample may come a batch after its execution has ended. */
    private static final int BATCHES_HELD = 2;

    private static final class Held {
        final Map<Stack, Long> stacks = new HashMap<>();
        final Map<Stack, Long> ownWaits = new HashMap<>();
        boolean handedOver;
        int seenInBatch;

        /** A thread that waits for work that it handed over is not the cause; that work is. */
        Map<Stack, Long> blamed() {
            Map<Stack, Long> all = new HashMap<>(stacks);
            if (!handedOver) {
                ownWaits.forEach((stack, nanos) -> all.merge(stack, nanos, Long::sum));
            }
            return all;
        }
    }

    private record Sums(Map<String, Long> own, Map<String, Long> handed) {}

    private final Activities activities = new Activities();
    private final LongFunction<String> useCaseOf;
    private final long originNanos;
    private final Map<Long, Held> held = new HashMap<>();
    private List<Wire.Kept> ended = List.of();
    private int batches;

    /** The host's clock read {@code originNanos} at the recording's time 0. */
    LatencyConverter(LongFunction<String> useCaseOf, long originNanos) {
        this.useCaseOf = useCaseOf;
        this.originNanos = originNanos;
    }

    void write(Batch batch, List<AgentSample> samples, long from, long until, ProfileSink sink) {
        batches++;
        Map<String, Sums> byUseCase = new TreeMap<>();
        LongFunction<Sums> sums = owner ->
                byUseCase.computeIfAbsent(useCaseOf.apply(owner), absent -> new Sums(new TreeMap<>(), new TreeMap<>()));
        for (AgentSample sample : samples) {
            Activity activity = sample.owner() == 0 ? null : activities.of(sample);
            if (activity != null) {
                Sums sum = sums.apply(sample.owner());
                (sample.depth() == 0 ? sum.own : sum.handed).merge(activity.word(), sample.value(), Long::sum);
                hold(sample, activity);
            }
        }
        for (Span span : batch.spans()) {
            Held open = held.get(span.owner());
            if (open != null) {
                open.seenInBatch = batches;
            }
        }
        for (Wire.UseCase useCase : batch.report().getUseCasesList()) {
            if (useCase.getQueuedNanos() > 0) {
                sums.apply(useCase.getOwner())
                        .handed
                        .merge(Activity.QUEUEING.word(), useCase.getQueuedNanos(), Long::sum);
            }
        }
        byUseCase.remove("");
        byUseCase.forEach((name, sum) -> sink.spending(new Spending(name, from, until, sum.own, sum.handed)));
        flush(sink);
        ended = batch.report().getUseCasesList().stream()
                .flatMap(useCase -> useCase.getKeptList().stream())
                .toList();
        held.values().removeIf(one -> one.seenInBatch <= batches - BATCHES_HELD);
    }

    private void hold(AgentSample sample, Activity activity) {
        Held execution = held.computeIfAbsent(sample.owner(), absent -> new Held());
        execution.seenInBatch = batches;
        execution.handedOver |= sample.depth() > 0;
        (sample.depth() == 0 && activity == Activity.WAITING ? execution.ownWaits : execution.stacks)
                .merge(ProbeFrames.cutFrom(sample.stack()), sample.value(), Long::sum);
    }

    /** Writes the executions that ended in the last batch. */
    void flush(ProfileSink sink) {
        for (Wire.Kept kept : ended) {
            Held samples = held.get(kept.getOwner());
            sink.execution(new Execution(
                    useCaseOf.apply(kept.getOwner()),
                    kept.getStartNanos() - originNanos,
                    kept.getLatencyNanos(),
                    kept.getTypical(),
                    samples == null ? Map.of() : samples.blamed()));
        }
        ended = List.of();
    }
}
