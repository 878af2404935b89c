package dev.sonde.core.agent;

import dev.sonde.core.TargetException;
import dev.sonde.core.jfr.ChunkStacks;
import dev.sonde.core.profile.Event;
import dev.sonde.wire.Wire;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import one.jfr.JfrReader;
import one.jfr.event.AllocationSample;
import one.jfr.event.ExecutionSample;
import org.jspecify.annotations.Nullable;

/** Parses a batch's samples, and gives each the execution whose span covers its thread and time. */
final class SampleJoin {
    private final Wire.Plan plan;
    private final Code code;

    /** The sampler is drained before the spans are, so a sample may arrive one batch after its span. */
    private List<Span> earlier = List.of();

    private final Map<Long, NavigableMap<Long, Span>> byThread = new HashMap<>();

    SampleJoin(Wire.Plan plan, Code code) {
        this.plan = plan;
        this.code = code;
    }

    List<AgentSample> samples(Wire.Batch batch, List<Span> spans) {
        byThread.clear();
        for (List<Span> some : List.of(earlier, spans)) {
            for (Span span : some) {
                byThread.computeIfAbsent(span.thread(), thread -> new TreeMap<>())
                        .put(span.startNanos(), span);
            }
        }
        earlier = spans;

        List<AgentSample> samples = new ArrayList<>();
        ByteBuffer chunks = ByteBuffer.wrap(batch.getJfr().toByteArray());
        while (chunks.hasRemaining()) {
            int size = Math.toIntExact(chunks.getLong(chunks.position() + 8));
            readChunk(chunks.slice(chunks.position(), size), samples);
            chunks.position(chunks.position() + size);
        }
        batch.getWaitsList().forEach(wait -> samples.add(unmounted(wait)));
        return samples;
    }

    private void readChunk(ByteBuffer bytes, List<AgentSample> samples) {
        try (JfrReader chunk = new JfrReader(bytes)) {
            ChunkStacks stacks = new ChunkStacks(chunk);
            // async-profiler gives only wall samples a thread state.
            int cpuState = chunk.getEnumKey("jdk.types.ThreadState", "STATE_DEFAULT");
            int sleeping = chunk.getEnumKey("jdk.types.ThreadState", "STATE_SLEEPING");
            for (one.jfr.event.Event event; (event = chunk.readEvent()) != null; ) {
                Event kind;
                int count = 1;
                long value;
                boolean waiting = false;
                if (event instanceof ExecutionSample sample) {
                    kind = sample.threadState == cpuState ? Event.CPU : Event.WALL;
                    count = sample.samples;
                    value = count * (kind.equals(Event.CPU) ? plan.getCpuIntervalNanos() : plan.getWallIntervalNanos());
                    waiting = sample.threadState == sleeping;
                } else if (event instanceof AllocationSample sample) {
                    kind = Event.ALLOC;
                    value = sample.value();
                } else {
                    continue;
                }
                long thread = Objects.requireNonNullElse(chunk.javaThreads.get(event.tid), 0L);
                Span span = spanAt(thread, event.time);
                samples.add(new AgentSample(
                        kind,
                        stacks.stack(event.stackTraceId),
                        thread,
                        Objects.requireNonNullElse(chunk.threads.get(event.tid), ""),
                        event.time,
                        count,
                        value,
                        waiting ? AgentSample.State.WAITING : AgentSample.State.RUNNING,
                        span == null ? 0 : span.owner(),
                        span == null ? 0 : span.depth()));
            }
        } catch (IOException e) {
            throw new TargetException("The agent's samples cannot be read: " + e.getMessage() + ".", e);
        }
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
                AgentSample.State.UNMOUNTED,
                wait.getOwner(),
                wait.getDepth());
    }
}
