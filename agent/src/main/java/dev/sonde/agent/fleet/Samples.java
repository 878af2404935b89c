package dev.sonde.agent.fleet;

import dev.sonde.agent.resources.WritableFolders;
import dev.sonde.agent.sample.Chunks;
import dev.sonde.agent.sample.Sampler;
import dev.sonde.wire.FleetWire;
import dev.sonde.wire.Protocol;
import dev.sonde.wire.SpanJoin;
import dev.sonde.wire.Wire;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import one.jfr.JfrReader;
import one.jfr.event.ExecutionSample;

/** Runs the sampler, and gives each of its samples to the group whose span covers its thread and time. */
final class Samples implements AutoCloseable {
    /** Wall samples cost in proportion to the number of threads. */
    private static final int WALL_TIMES_RARER = 5;

    private static final long OUTSIDE = 0;
    private static final int NEIGHBOURS = 64;

    private final long mainThread;

    final long intervalNanos;
    final long startedNanos;
    private final DrainPace pace = new DrainPace(System.nanoTime());
    private final Sampler sampler;
    private final SampleWeights weights;
    private final int stackDepth;
    private final boolean byFlightRecorder;
    private final SpanJoin<Long> spans;

    private Set<Long> withdrawnEarlier = Set.of();

    Samples(long intervalNanos, long mainThread, Instrumentation instrumentation) throws IOException {
        this.mainThread = mainThread;
        this.intervalNanos = intervalNanos;
        Wire.Started.Builder started = Wire.Started.newBuilder();
        Wire.Plan plan = Wire.Plan.newBuilder()
                .setCpuIntervalNanos(intervalNanos)
                .setWallIntervalNanos(WALL_TIMES_RARER * intervalNanos)
                .build();
        this.sampler = Sampler.start(plan, false, WritableFolders.after(List.of()), instrumentation, started);
        this.startedNanos = System.nanoTime();
        this.byFlightRecorder = !started.getFallbackCause().isEmpty();
        this.weights = new SampleWeights(plan, started);
        this.stackDepth = started.getStackDepth();
        this.spans = new SpanJoin<>(mainThread, byFlightRecorder, readClocks());
    }

    private SpanJoin.ClockReading readClocks() {
        long ticks = sampler.ticks();
        return new SpanJoin.ClockReading(System.nanoTime(), ticks);
    }

    boolean isDue(boolean calm) {
        return pace.isDue(System.nanoTime(), calm);
    }

    Chunks drain(boolean last) {
        Chunks chunks = sampler.drain(last);
        pace.drained(chunks.size(), System.nanoTime());
        return chunks.size() > DrainPace.MAX_CHUNK_BYTES
                ? new Chunks(List.of(), "they outgrew the heap's share")
                : chunks;
    }

    /**
     * Adds chunks to the report, by the spans that were drained just after them.
     *
     * @param withdrawn the serials of executions whose samples must go
     * @param outside whether samples without a span are wanted
     */
    void join(
            Chunks chunks,
            Wire.Batch batch,
            Executions executions,
            Set<Long> withdrawn,
            boolean outside,
            PendingUpload pending)
            throws IOException {
        spans.nextBatch(SpanCursor.owners(batch), readClocks());
        Map<Long, Group> byId = new HashMap<>();
        executions.groups.all().forEach(group -> byId.put((long) group.id, group));
        // Flight Recorder names a virtual thread and not its carrier, so "no span" may be an execution without consent.
        boolean doubtful = batch.getSpansLost() || (byFlightRecorder && executions.hasWithheld);
        pending.lose(
                "uploads lack the samples outside use cases, which might have been of executions without consent",
                outside && doubtful ? 1 : 0);
        pending.lose(
                "batches of samples came from Flight Recorder, whose cpu figures are the time that threads spent in Java"
                        + " code, running or waiting for a processor",
                byFlightRecorder && chunks.size() > 0 ? 1 : 0);
        if (!outside || doubtful) {
            byId.remove(OUTSIDE);
        }
        if (chunks.size() > 0) {
            try (JfrReader jfr = new JfrReader(chunks.toBuffer())) {
                ChunkStacks stacks = new ChunkStacks(jfr, stackDepth, pending);
                List<ExecutionSample> samples = jfr.readAllEvents(ExecutionSample.class);
                weights.enter(jfr, samples, chunks.threadCpuNanos());
                for (int i = 0; i < samples.size(); i++) {
                    ExecutionSample sample = samples.get(i);
                    long owner = ownerOf(sample, jfr);
                    boolean cpu = weights.isCpu(sample);
                    Group group = byId.get(Protocol.useCaseOf(owner));
                    boolean withheld = owner == Executions.WITHHELD
                            || withdrawn.contains(Executions.serial(owner))
                            || withdrawnEarlier.contains(Executions.serial(owner));
                    // Outside use cases, a waiting thread is merely idle.
                    int node = group == null || withheld || (owner == OUTSIDE && !cpu)
                            ? -1
                            : stacks.node(
                                    cpu && stacks.isCollision(sample.stackTraceId)
                                            ? stackBeside(samples, i)
                                            : sample.stackTraceId);
                    if (group != null && node >= 0) {
                        pending.add(
                                group,
                                cpu ? FleetWire.Stack.Kind.CPU : FleetWire.Stack.Kind.WALL,
                                node,
                                sample.samples,
                                weights.nanos(sample));
                        pending.lose(
                                "samples have stacks that were cut, and start at [truncated]",
                                stacks.isCut(sample.stackTraceId) ? sample.samples : 0);
                    }
                }
            }
        }
        spans.dropEarlier();
        withdrawnEarlier = withdrawn;
    }

    /** The wall sample of the same moment has the stack that a collided CPU sample was meant to see. */
    private int stackBeside(List<ExecutionSample> byTime, int index) {
        ExecutionSample collided = byTime.get(index);
        return byTime.subList(Math.max(0, index - NEIGHBOURS), Math.min(byTime.size(), index + NEIGHBOURS)).stream()
                .filter(other -> other.tid == collided.tid && !weights.isCpu(other) && other.samples == 1)
                .min(Comparator.comparingLong(other -> Math.abs(other.time - collided.time)))
                .orElse(collided)
                .stackTraceId;
    }

    private long ownerOf(ExecutionSample sample, JfrReader jfr) {
        Long thread = spans.isRenamedMain(jfr.threads.get(sample.tid))
                ? Long.valueOf(mainThread)
                : jfr.javaThreads.get(sample.tid);
        Long owner = thread == null ? null : spans.spanAt(thread, spans.timeNanos(sample.time));
        return owner == null ? OUTSIDE : owner;
    }

    @Override
    public void close() throws IOException {
        sampler.close();
    }
}
