package dev.sonde.record;

import dev.sonde.profile.Activity;
import dev.sonde.profile.Execution;
import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.Spending;
import dev.sonde.profile.Stack;
import dev.sonde.record.agent.AgentSample;
import dev.sonde.record.agent.Batch;
import dev.sonde.record.agent.ProbeFrames;
import dev.sonde.wire.Protocol;
import dev.sonde.wire.Wire;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.LongFunction;

/** Says where the latency of one JVM's use cases went: in all, and in each execution that the agent kept. */
final class LatencyConverter {
    /** A sample may come a batch after its execution has ended. */
    private static final int BATCHES_HELD = 2;

    /** An execution that waits without a thread shows in no batch. It is held for this many, if there is room. */
    private static final int BATCHES_AWAITED = 60;

    private static final int MOST_AWAITED = 20_000;

    private static final class Sums {
        final Map<String, Long> own = new TreeMap<>();
        final Map<String, Long> handed = new TreeMap<>();
        Spending.Held held = Spending.Held.UNKNOWN;

        void add(int depth, Activity activity, long nanos) {
            (depth == 0 ? own : handed).merge(activity.word(), nanos, Long::sum);
        }

        Spending spending(String useCase, long startNanos, long endNanos) {
            return new Spending(useCase, startNanos, endNanos, own, handed, held);
        }
    }

    private static final class Held {
        final Map<Stack, Long> stacks = new HashMap<>();
        final Map<Stack, Long> ownWaits = new HashMap<>();
        final Sums sums = new Sums();

        /** When the batch began in which it was first seen. */
        final long sinceNanos;

        boolean handedOver;
        int seenInBatch;

        Held(long sinceNanos) {
            this.sinceNanos = sinceNanos;
        }

        /** A thread that waits for work that it handed over is not the cause; that work is. */
        Map<Stack, Long> blamed() {
            Map<Stack, Long> all = new HashMap<>(stacks);
            if (!handedOver) {
                ownWaits.forEach((stack, nanos) -> all.merge(stack, nanos, Long::sum));
            }
            return all;
        }
    }

    /** An execution that began this long before it was first seen has been forgotten in between. */
    private static final long FORGOTTEN_NANOS = 500_000_000;

    private final Activities activities = new Activities();
    private final LongFunction<String> useCaseOf;
    private final long originNanos;
    private final Map<Long, Held> held = new HashMap<>();
    private final Map<String, Sums> byUseCase = new TreeMap<>();
    private ThreadUse threadsBefore = new ThreadUse(List.of(), List.of(), 0);
    private List<Wire.Kept> ended = List.of();
    private int batches;
    private long fromNanos;

    /** The host's clock read {@code originNanos} at the recording's time 0. */
    LatencyConverter(LongFunction<String> useCaseOf, long originNanos) {
        this.useCaseOf = useCaseOf;
        this.originNanos = originNanos;
    }

    /** Only with {@code wholeRequests} does an execution last until its answer, so that its time on no thread can be told. */
    void write(Batch batch, List<AgentSample> samples, long from, long until, boolean wholeRequests, ProfileSink sink) {
        batches++;
        fromNanos = from;
        for (AgentSample sample : samples) {
            Activity activity = sample.owner() == 0 ? null : activities.of(sample);
            if (activity != null) {
                boolean blocksLoop = wholeRequests && activities.blocksEventLoop(sample, activity);
                add(
                        sample.owner(),
                        sums -> sums.add(
                                sample.depth(), blocksLoop ? Activity.BLOCKED_LOOP : activity, sample.value()));
                hold(sample, activity);
            }
        }
        ThreadUse threads = new ThreadUse(batch.spans(), samples, from + originNanos);
        threads.held()
                .forEach((owner, nanos) ->
                        add(owner, sums -> sums.held = wholeRequests ? sums.held.plus(nanos) : sums.held));
        threads.shareWaits(
                batch.report().getTracksList(),
                threadsBefore,
                (span, nanos) -> add(span.owner(), sums -> sums.add(span.depth(), Activity.RUNQUEUE, nanos)));
        threadsBefore = threads;
        for (Wire.UseCase useCase : batch.report().getUseCasesList()) {
            if (useCase.getQueuedNanos() > 0) {
                Sums sums = ofUseCase(useCase.getOwner());
                sums.add(1, Activity.QUEUEING, useCase.getQueuedNanos());
                sums.held = sums.held.plus(new Spending.Held(0, 0, wholeRequests ? useCase.getQueuedNanos() : 0));
            }
        }
        byUseCase.remove("");
        byUseCase.forEach((name, sums) -> sink.spending(sums.spending(name, from, until)));
        byUseCase.clear();
        flush(sink);
        ended = batch.report().getUseCasesList().stream()
                .flatMap(useCase -> useCase.getKeptList().stream())
                .toList();
        int limit = held.size() > MOST_AWAITED ? BATCHES_HELD : BATCHES_AWAITED;
        held.values().removeIf(one -> one.seenInBatch <= batches - limit);
    }

    private Sums ofUseCase(long owner) {
        return byUseCase.computeIfAbsent(useCaseOf.apply(owner), absent -> new Sums());
    }

    /** It stays the same when an execution gets the name of its route. */
    private static long serial(long owner) {
        return owner >>> Protocol.USE_CASE_BITS;
    }

    private Held ofExecution(long owner) {
        Held execution = held.computeIfAbsent(serial(owner), absent -> new Held(fromNanos));
        execution.seenInBatch = batches;
        return execution;
    }

    private void add(long owner, Consumer<Sums> addition) {
        addition.accept(ofUseCase(owner));
        addition.accept(ofExecution(owner).sums);
    }

    private void hold(AgentSample sample, Activity activity) {
        Held execution = ofExecution(sample.owner());
        execution.handedOver |= sample.depth() > 0;
        (sample.depth() == 0 && activity == Activity.WAITING ? execution.ownWaits : execution.stacks)
                .merge(ProbeFrames.cutFrom(sample.stack()), sample.value(), Long::sum);
    }

    /** Writes the executions that ended in the last batch. */
    void flush(ProfileSink sink) {
        for (Wire.Kept kept : ended) {
            Held samples = held.get(serial(kept.getOwner()));
            String useCase = useCaseOf.apply(kept.getOwner());
            long start = kept.getStartNanos() - originNanos;
            sink.execution(new Execution(
                    useCase,
                    start,
                    kept.getLatencyNanos(),
                    kept.getTypical(),
                    samples == null ? Map.of() : samples.blamed(),
                    kept.getTraceId(),
                    samples == null
                                    || samples.sinceNanos > start + FORGOTTEN_NANOS
                                    || samples.sums.held.equals(Spending.Held.UNKNOWN)
                            ? null
                            : samples.sums.spending(useCase, start, start + kept.getLatencyNanos())));
        }
        ended = List.of();
    }
}
