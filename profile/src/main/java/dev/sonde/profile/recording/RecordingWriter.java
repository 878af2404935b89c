package dev.sonde.profile.recording;

import com.google.protobuf.ByteString;
import dev.sonde.profile.BranchCount;
import dev.sonde.profile.Calls;
import dev.sonde.profile.Event;
import dev.sonde.profile.Execution;
import dev.sonde.profile.Mark;
import dev.sonde.profile.Occurrences;
import dev.sonde.profile.Operations;
import dev.sonde.profile.Outcomes;
import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.Readings;
import dev.sonde.profile.Repeats;
import dev.sonde.profile.Sample;
import dev.sonde.profile.Setup;
import dev.sonde.profile.Spending;
import dev.sonde.profile.Unowned;
import dev.sonde.wire.Stored;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramIterationValue;

/** Writes a recording, for one thread at a time. A failure to write is an {@link UncheckedIOException}. */
public final class RecordingWriter implements ProfileSink {
    private static final int MAX_ITEMS_IN_BLOCK = 100_000;
    private static final int EVENTS_IN_ITEM = 2000;
    private static final int BYTES_IN_ITEM = 100;

    private record Stretch(String useCase, long startNanos, long endNanos) {}

    private final OutputStream out;
    private final Stored.Block.Builder block = Stored.Block.newBuilder();
    private final Map<Event, Stored.Samples.Builder> samples = new LinkedHashMap<>();
    private final Map<Event, Long> lastTimes = new HashMap<>();
    private final Map<Stretch, Stored.Calls.Builder> calls = new LinkedHashMap<>();
    private final Stored.Branches.Builder branches = Stored.Branches.newBuilder();
    private TableWriter tables = new TableWriter(block);
    private long durationNanos;
    private long earlyNanos;
    private int items;

    public RecordingWriter(OutputStream out, long startEpochNanos) {
        this.out = out;
        block.setStartEpochNanos(startEpochNanos);
        try {
            out.write(RecordingBlocks.header());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Says that an event is being sampled, even if it never occurs. The first is the recording's default. */
    public void declare(Event event) {
        samplesOf(event);
    }

    private Stored.Samples.Builder samplesOf(Event event) {
        return samples.computeIfAbsent(
                event,
                absent -> Stored.Samples.newBuilder().setEvent(event.name()).setUnit(event.unit()));
    }

    public void describe(Map<String, String> environment) {
        block.putAllEnvironment(environment);
    }

    public void sourceFile(String className, String file) {
        block.putSourceFiles(className, file);
        added();
    }

    /** Says that a class is the application's own. Call it before the samples that hold the class. */
    public void applicationClass(String className) {
        block.addApplicationClasses(className);
        added();
    }

    public void warn(String sentence) {
        block.addWarnings(sentence);
    }

    @Override
    public void sample(Sample sample) {
        samplesOf(sample.event())
                .addNodes(tables.stack(sample.stack()))
                .addThreads(tables.string(sample.thread()))
                .addUseCases(tables.string(sample.useCase()))
                .addTimeSteps(sample.timeNanos() - lastTimes.getOrDefault(sample.event(), 0L))
                .addSpans(sample.spanNanos())
                .addCounts(sample.count())
                .addValues(sample.value());
        lastTimes.put(sample.event(), sample.timeNanos());
        added();
    }

    /** Writes the samples of an attach that began {@code nanos} before the recording. Their times count from then. */
    public void early(long nanos, List<Sample> early) {
        flush(durationNanos);
        earlyNanos = nanos;
        early.forEach(this::sample);
        flush(durationNanos);
        earlyNanos = 0;
    }

    @Override
    public void operations(Operations operations) {
        Stored.Operations.Builder stored = Stored.Operations.newBuilder()
                .setUseCase(tables.string(operations.useCase()))
                .setStart(operations.startNanos())
                .setEnd(operations.endNanos());
        Histogram latencies = operations.latencyNanos();
        for (HistogramIterationValue bucket : latencies.recordedValues()) {
            stored.addLatencies(latencies.medianEquivalentValue(bucket.getValueIteratedTo()))
                    .addCounts(bucket.getCountAtValueIteratedTo());
        }
        block.addOperations(stored);
        added();
    }

    @Override
    public void spending(Spending spending) {
        block.addSpendings(UseCaseCodec.encode(spending, tables));
        added();
    }

    @Override
    public void repeats(Repeats repeats) {
        block.addRepeats(UseCaseCodec.encode(repeats, tables));
        added();
    }

    @Override
    public void outcomes(Outcomes outcomes) {
        block.addOutcomes(UseCaseCodec.encode(outcomes, tables));
        added();
    }

    @Override
    public void unowned(Unowned unowned) {
        block.addUnowned(UseCaseCodec.encode(unowned));
        added();
    }

    @Override
    public void execution(Execution execution) {
        Stored.Execution.Builder stored = UseCaseCodec.encode(execution, tables);
        block.addExecutions(stored);
        items += stored.getNodesCount();
        added();
    }

    @Override
    public void calls(Calls counted) {
        calls.computeIfAbsent(
                        new Stretch(counted.useCase(), counted.startNanos(), counted.endNanos()),
                        stretch -> Stored.Calls.newBuilder()
                                .setUseCase(tables.string(stretch.useCase))
                                .setStart(stretch.startNanos)
                                .setEnd(stretch.endNanos))
                .addMethods(tables.method(counted.method()))
                .addCounts(counted.count());
        added();
    }

    @Override
    public void branches(BranchCount count) {
        branches.addMethods(tables.method(count.method()))
                .addInstructions(count.instruction())
                .addOutlets(count.outlet())
                .addCounts(count.count());
        added();
    }

    @Override
    public void classFile(String className, ByteBuffer content) {
        block.putClassFiles(className, ByteString.copyFrom(content.duplicate()));
        items += content.remaining() / BYTES_IN_ITEM;
        added();
    }

    @Override
    public void mark(Mark mark) {
        if (mark instanceof Mark.Count count) {
            block.addCounts(Stored.Count.newBuilder()
                    .setName(tables.string(count.name()))
                    .setTime(count.timeNanos())
                    .setAmount(count.amount()));
        } else if (mark instanceof Mark.Happening happening) {
            block.addHappenings(Stored.Happening.newBuilder()
                    .setName(happening.name())
                    .setTime(happening.timeNanos())
                    .setThread(happening.thread())
                    .putAllAttributes(happening.attributes()));
        }
        added();
    }

    @Override
    public void setup(Setup setup) {
        block.addSetups(MetricCodec.encode(setup));
    }

    @Override
    public void readings(Readings readings) {
        block.addReadings(MetricCodec.encode(readings, tables));
        items += readings.values().size();
        added();
    }

    @Override
    public void occurrences(Occurrences events) {
        int size = events.timesNanos().size();
        for (int from = 0; from < size; from += EVENTS_IN_ITEM) {
            int until = Math.min(size, from + EVENTS_IN_ITEM);
            block.addOccurrences(MetricCodec.encode(events, from, until, tables));
            items += (until - from)
                    * (1 + events.numbers().size() + events.texts().size());
            added();
        }
    }

    private void added() {
        if (++items + block.getNodeParentsCount() >= MAX_ITEMS_IN_BLOCK) {
            flush(durationNanos);
        }
    }

    /** Writes everything so far, as a recording of the given length. */
    public void flush(long reachedNanos) {
        durationNanos = Math.max(durationNanos, reachedNanos);
        samples.values().forEach(block::addSamples);
        calls.values().forEach(block::addCalls);
        if (branches.getMethodsCount() > 0) {
            block.setBranches(branches);
        }
        try {
            RecordingBlocks.write(
                    block.setDurationNanos(durationNanos)
                            .setEarlyNanos(earlyNanos)
                            .build(),
                    out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        block.clear();
        samples.clear();
        lastTimes.clear();
        calls.clear();
        branches.clear();
        items = 0;
        if (tables.size() > TableReader.MAX_ENTRIES / 4) {
            tables = new TableWriter(block.setReset(true));
        }
    }

    /** Writes the last block. The stream stays open. */
    public void finish() {
        block.setComplete(true);
        flush(durationNanos);
    }
}
