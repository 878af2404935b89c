package dev.sonde.record.agent;

import dev.sonde.profile.Event;
import dev.sonde.profile.Frame;
import dev.sonde.profile.jfr.JfrDecoder;
import dev.sonde.profile.jfr.JfrSample;
import dev.sonde.profile.jfr.KnownSettings;
import dev.sonde.record.agent.AgentSample.Attribution;
import dev.sonde.wire.Protocol;
import dev.sonde.wire.SpanJoin;
import dev.sonde.wire.SpanJoin.ClockReading;
import dev.sonde.wire.TimerWeights;
import dev.sonde.wire.Wire;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Parses a batch's samples, and gives each the execution whose span covers its thread and time. */
final class SampleJoin {
    private final Wire.Plan plan;
    private final IncludedCode code;
    private final Wire.Started started;
    private final boolean byFlightRecorder;
    private final JfrDecoder decoder;
    private final SpanJoin<Span> join;
    private final VirtualStacks virtualStacks;
    private final TimerWeights timers;

    SampleJoin(Wire.Plan plan, IncludedCode code, Wire.Started started) {
        this.started = started;
        this.byFlightRecorder = !started.getFallbackCause().isEmpty();
        this.plan = plan;
        this.code = code;
        this.virtualStacks = new VirtualStacks(code);
        this.timers = new TimerWeights(started.getTimerSampleNanos());
        this.join = new SpanJoin<>(
                started.getMainThread(),
                byFlightRecorder,
                new ClockReading(started.getNowNanos(), started.getNowTicks()));
        // The chunk that states the intervals may be withheld.
        this.decoder = new JfrDecoder(new KnownSettings(
                started.getCpuSampleNanos() > 0 ? started.getCpuSampleNanos() : plan.getCpuIntervalNanos(),
                started.getTimerSampleNanos(),
                plan.getWallIntervalNanos(),
                plan.getLockIntervalNanos(),
                true));
    }

    /** What the samples so far leave out or rest on. */
    List<String> warnings() {
        return Stream.concat(decoder.warnings().stream(), virtualStacks.warnings().stream())
                .toList();
    }

    List<AgentSample> samples(Wire.Batch batch, List<Span> spans) {
        join.nextBatch(index(spans), new ClockReading(batch.getNowNanos(), batch.getNowTicks()));
        virtualStacks.nextBatch(batch, (thread, timeNanos) -> {
            Span span = join.spanAt(thread, timeNanos);
            return span == null ? 0 : useCaseOf(span.owner());
        });
        List<JfrSample> decoded = new ArrayList<>();
        decoder.decode(batch.getJfr().asReadOnlyByteBuffer(), decoded::add);
        Map<Long, Double> factors = timers.factors(
                decoded.stream()
                        .filter(sample -> sample.event().equals(Event.CPU))
                        .collect(Collectors.groupingBy(sample -> sample.thread().osId(), Collectors.counting())),
                batch.getThreadCpuNanosMap());
        List<AgentSample> samples = new ArrayList<>();
        decoded.forEach(sample -> samples.add(joined(sample, factors)));
        // Flight Recorder sees a virtual thread's whole stack, and times its monitors rightly.
        if (!byFlightRecorder) {
            samples.removeIf(sample -> batch.getTimesVirtualMonitors() && isMistimed(sample));
            samples.stream().map(AgentSample::stack).distinct().forEach(virtualStacks::notice);
            samples.replaceAll(this::withCallers);
            batch.getLockWaitsList().forEach(wait -> samples.add(lockWait(wait)));
        }
        batch.getWaitsList().forEach(wait -> samples.add(unmounted(wait)));
        return SignalCollisions.repaired(samples);
    }

    /** In a search, each request stands for itself. */
    private long useCaseOf(long owner) {
        return plan.getTraceExecutions() ? owner : Protocol.useCaseOf(owner);
    }

    private AgentSample withCallers(AgentSample sample) {
        return VirtualStacks.isCut(sample.stack())
                ? sample.with(virtualStacks.whole(
                        sample.stack(), sample.thread(), sample.timeNanos(), useCaseOf(sample.owner())))
                : sample;
    }

    /**
     * Whether it is a virtual thread's wait for a monitor, which the agent has timed. A thread that is pinned keeps its
     * carrier, as it does in a park that the sampler sees and in a class's initialiser, and then the sampler is right.
     */
    private static boolean isMistimed(AgentSample sample) {
        List<Frame> frames = sample.stack().frames();
        return sample.event().equals(Event.LOCK)
                && VirtualStacks.isOfVirtualThread(frames)
                && frames.stream()
                        .map(frame -> frame.method().name())
                        .noneMatch(name -> name.equals("parkOnCarrierThread") || name.equals("<clinit>"));
    }

    private AgentSample lockWait(Wire.LockWait wait) {
        return new AgentSample(
                Event.LOCK,
                virtualStacks.parked(wait.getParkedStack()),
                wait.getThread(),
                wait.getThreadName(),
                wait.getStartNanos(),
                1,
                wait.getWeightNanos(),
                AgentSample.State.RUNNING,
                new Attribution(wait.getOwner(), 0));
    }

    private AgentSample joined(JfrSample sample, Map<Long, Double> cpuFactors) {
        double factor = sample.event().equals(Event.CPU)
                ? cpuFactors.getOrDefault(sample.thread().osId(), 1.0)
                : 1;
        long time = join.timeNanos(sample.time().ticks());
        boolean wasMain = join.isRenamedMain(sample.thread().name());
        long thread = wasMain ? started.getMainThread() : sample.thread().javaId();
        Span span = join.spanAt(thread, time);
        return new AgentSample(
                sample.event(),
                sample.stack(),
                thread,
                wasMain ? "main" : sample.thread().name(),
                time,
                (int) sample.count(),
                (long) (factor * sample.value()),
                sample.waiting() && sample.event().equals(Event.WALL)
                        ? AgentSample.State.WAITING
                        : AgentSample.State.RUNNING,
                span == null ? Attribution.NONE : new Attribution(span.owner(), span.depth()));
    }

    /** Flight Recorder's samples name the virtual thread, and async-profiler's name its carrier. */
    private SpanJoin.Spans<Span> index(List<Span> spans) {
        Map<Long, NavigableMap<Long, Span>> byThread = new HashMap<>();
        for (Span span : spans) {
            long sampled = byFlightRecorder && span.virtualThread() != 0 ? span.virtualThread() : span.thread();
            byThread.computeIfAbsent(sampled, thread -> new TreeMap<>()).put(span.startNanos(), span);
        }
        return (thread, timeNanos) -> {
            Map.Entry<Long, Span> before = byThread.getOrDefault(thread, Collections.emptyNavigableMap())
                    .floorEntry(timeNanos);
            return before != null && timeNanos <= before.getValue().endNanos() ? before.getValue() : null;
        };
    }

    private AgentSample unmounted(Wire.Wait wait) {
        return new AgentSample(
                Event.WALL,
                code.stack(wait.getStack()),
                wait.getStack().getThread(),
                wait.getStack().getName(),
                wait.getStartNanos(),
                (int) Math.max(1, wait.getDurationNanos() / plan.getWallIntervalNanos()),
                wait.getDurationNanos(),
                wait.getRunnable()
                        ? AgentSample.State.AWAITING_CARRIER
                        : wait.getBlocked() ? AgentSample.State.BLOCKED : AgentSample.State.UNMOUNTED,
                new Attribution(wait.getOwner(), wait.getDepth()));
    }
}
