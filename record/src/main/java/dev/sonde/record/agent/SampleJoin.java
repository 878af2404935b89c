package dev.sonde.record.agent;

import dev.sonde.profile.Event;
import dev.sonde.profile.jfr.JfrDecoder;
import dev.sonde.profile.jfr.JfrSample;
import dev.sonde.profile.jfr.KnownSettings;
import dev.sonde.wire.Wire;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Parses a batch's samples, and gives each the execution whose span covers its thread and time. */
final class SampleJoin {
    private final Wire.Plan plan;
    private final IncludedCode code;
    private final Wire.Started started;
    private final boolean byFlightRecorder;
    private final JfrDecoder decoder;

    /** The sampler is drained before the spans are, so a sample may arrive one batch after its span. */
    private List<Span> earlier = List.of();

    private final Map<Long, NavigableMap<Long, Span>> byThread = new HashMap<>();

    SampleJoin(Wire.Plan plan, IncludedCode code, Wire.Started started) {
        this.started = started;
        this.byFlightRecorder = !started.getFallbackCause().isEmpty();
        this.plan = plan;
        this.code = code;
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
        return decoder.warnings();
    }

    List<AgentSample> samples(Wire.Batch batch, List<Span> spans) {
        byThread.clear();
        for (List<Span> some : List.of(earlier, spans)) {
            for (Span span : some) {
                long sampled = byFlightRecorder && span.virtualThread() != 0 ? span.virtualThread() : span.thread();
                byThread.computeIfAbsent(sampled, thread -> new TreeMap<>()).put(span.startNanos(), span);
            }
        }
        earlier = spans;

        List<AgentSample> samples = new ArrayList<>();
        decoder.decode(batch.getJfr().asReadOnlyByteBuffer(), sample -> samples.add(joined(sample, batch)));
        batch.getWaitsList().forEach(wait -> samples.add(unmounted(wait)));
        return SignalCollisions.repaired(samples);
    }

    private AgentSample joined(JfrSample sample, Wire.Batch batch) {
        // async-profiler is told to tick on the host's clock. Flight Recorder's is read beside it now and then.
        double nanosPerTick =
                (double) (batch.getNowNanos() - started.getNowNanos()) / (batch.getNowTicks() - started.getNowTicks());
        long time = byFlightRecorder
                ? batch.getNowNanos() + (long) (nanosPerTick * (sample.ticks() - batch.getNowTicks()))
                : sample.ticks();
        // When main returns, the JVM gives its native thread a new identity, which the whole chunk then bears.
        boolean wasMain = started.getMainThread() != 0 && sample.thread().equals("DestroyJavaVM");
        long thread = wasMain ? started.getMainThread() : sample.javaThreadId();
        Span span = spanAt(thread, time);
        return new AgentSample(
                sample.event(),
                sample.stack(),
                thread,
                wasMain ? "main" : sample.thread(),
                time,
                (int) sample.count(),
                (long) sample.value(),
                sample.waiting() && sample.event().equals(Event.WALL)
                        ? AgentSample.State.WAITING
                        : AgentSample.State.RUNNING,
                span == null ? 0 : span.owner(),
                span == null ? 0 : span.depth());
    }

    private @Nullable Span spanAt(long thread, long timeNanos) {
        NavigableMap<Long, Span> spans = byThread.get(thread);
        Map.Entry<Long, Span> before = spans == null ? null : spans.floorEntry(timeNanos);
        return before != null && timeNanos <= before.getValue().endNanos() ? before.getValue() : null;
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
                wait.getOwner(),
                wait.getDepth());
    }
}
