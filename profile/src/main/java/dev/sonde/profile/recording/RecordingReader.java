package dev.sonde.profile.recording;

import dev.sonde.common.Durations;
import dev.sonde.common.InputException;
import dev.sonde.profile.BranchCount;
import dev.sonde.profile.Calls;
import dev.sonde.profile.CodeScope;
import dev.sonde.profile.Event;
import dev.sonde.profile.Execution;
import dev.sonde.profile.Mark;
import dev.sonde.profile.Operations;
import dev.sonde.profile.Outcomes;
import dev.sonde.profile.PartialUseCases;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.Repeats;
import dev.sonde.profile.Sample;
import dev.sonde.profile.Spending;
import dev.sonde.profile.Unowned;
import dev.sonde.wire.Stored;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Streams a recording into a sink, block by block. Whatever precedes a cut or a damaged block is read. */
public final class RecordingReader {
    private final Set<Event> events = new LinkedHashSet<>();
    private final Map<String, String> environment = new TreeMap<>();
    private final Map<String, String> sourceFiles = new HashMap<>();
    private final Set<String> applicationClasses = new HashSet<>();
    private final Set<String> warnings = new LinkedHashSet<>();
    private final PartialUseCases check = new PartialUseCases();
    private TableReader tables = new TableReader();
    private long startEpochNanos;
    private long durationNanos;
    private long earlyNanos;

    /** See {@link ProfileSink#wantsEarly}. */
    private final boolean early;

    private RecordingReader(boolean early) {
        this.early = early;
    }

    public static boolean recognises(byte[] start) {
        return RecordingBlocks.version(start) >= 0;
    }

    /** The name is the file's, for messages. */
    public static ProfileInfo read(InputStream in, String name, ProfileSink sink) throws IOException {
        int version = RecordingBlocks.version(in.readNBytes(RecordingBlocks.HEADER_BYTES));
        if (version != RecordingBlocks.VERSION) {
            throw new InputException(name + " is a recording of format version " + version
                    + ", and this Sonde reads version " + RecordingBlocks.VERSION + ". Use a newer Sonde.");
        }
        RecordingReader reader = new RecordingReader(sink.wantsEarly());
        ProfileInfo info = reader.readBlocks(in, name, sink);
        return reader.early && reader.earlyNanos > 0 ? reader.earlyInfo() : info;
    }

    private ProfileInfo earlyInfo() {
        startEpochNanos -= earlyNanos;
        durationNanos = earlyNanos;
        events.removeIf(Event::isOutcall);
        environment.put(ProfileInfo.COUNTED, "false");
        if (environment.replace(ProfileInfo.DEBUG_INFO, "recompiled", "imprecise")) {
            warnings.add("These samples are from before the hot code was compiled anew, so they may name the wrong"
                    + " inlined method or line.");
        }
        return info();
    }

    private ProfileInfo readBlocks(InputStream in, String name, ProfileSink sink) throws IOException {
        long position = RecordingBlocks.HEADER_BYTES;
        for (boolean complete = false; !complete; ) {
            List<Consumer<ProfileSink>> items;
            try {
                byte[] packed = RecordingBlocks.readPacked(in);
                Stored.Block block = RecordingBlocks.unpack(packed);
                items = decode(block);
                complete = block.getComplete();
                position += Integer.BYTES + packed.length;
            } catch (IOException | IndexOutOfBoundsException | IllegalArgumentException e) {
                stopAt(position, name, e);
                return info();
            }
            items.forEach(item -> item.accept(sink));
        }
        if (in.read() >= 0) {
            warnings.add(name + " goes on after its recording ends at byte " + position
                    + ", and the rest was not read. Give recordings as separate files.");
        }
        return info();
    }

    private void stopAt(long position, String name, Exception cause) {
        String trouble = cause instanceof EOFException
                ? name + " is cut short at byte " + position
                : name + " is damaged at byte " + position + " ("
                        + (cause instanceof IOException ? cause.getMessage() : "a block contradicts itself") + ")";
        if (position == RecordingBlocks.HEADER_BYTES) {
            throw new InputException(trouble + ", before any measurement. Record or copy it again.", cause);
        }
        warnings.add(trouble + "; the first " + Durations.format(durationNanos / 1e6) + " were read.");
    }

    private ProfileInfo info() {
        return info(check.verdict());
    }

    private ProfileInfo info(PartialUseCases.Verdict partial) {
        return new ProfileInfo(
                "sonde",
                startEpochNanos,
                durationNanos,
                List.copyOf(events),
                environment,
                sourceFiles,
                Stream.concat(warnings.stream(), partial.warnings().stream()).toList(),
                applicationClasses,
                partial.useCases());
    }

    /** Decodes all of a block before the sink sees any, so that a bad one leaves no trace. */
    private List<Consumer<ProfileSink>> decode(Stored.Block block) throws IOException {
        if (block.getReset()) {
            tables = new TableReader();
        }
        tables.add(block);
        List<Consumer<ProfileSink>> items = new ArrayList<>();
        block.getSamplesList().forEach(samples -> decode(samples, items));
        for (Stored.Operations stored : block.getOperationsList()) {
            Operations operations = new Operations(
                    tables.string(stored.getUseCase()),
                    stored.getStart(),
                    stored.getEnd(),
                    Latencies.of(stored.getLatenciesList(), stored.getCountsList()));
            items.add(sink -> sink.operations(operations));
        }
        for (Stored.Outcomes stored : block.getOutcomesList()) {
            Outcomes outcomes = UseCaseCodec.decode(stored, tables);
            items.add(sink -> {
                check.add(outcomes);
                sink.outcomes(outcomes);
            });
        }
        for (Stored.Unowned stored : block.getUnownedList()) {
            Unowned unowned = UseCaseCodec.decode(stored);
            items.add(sink -> {
                check.add(unowned);
                sink.unowned(unowned);
            });
        }
        for (Stored.Spending stored : block.getSpendingsList()) {
            Spending spending = UseCaseCodec.decode(stored, tables);
            items.add(sink -> sink.spending(spending));
        }
        for (Stored.Repeats stored : block.getRepeatsList()) {
            Repeats repeats = UseCaseCodec.decode(stored, tables);
            items.add(sink -> sink.repeats(repeats));
        }
        for (Stored.Execution stored : block.getExecutionsList()) {
            Execution execution = UseCaseCodec.decode(stored, tables);
            items.add(sink -> sink.execution(execution));
        }
        for (Stored.Calls stored : block.getCallsList()) {
            String useCase = tables.string(stored.getUseCase());
            for (int i = 0; i < stored.getMethodsCount(); i++) {
                Calls calls = new Calls(
                        tables.method(stored.getMethods(i)),
                        useCase,
                        stored.getStart(),
                        stored.getEnd(),
                        stored.getCounts(i));
                items.add(sink -> sink.calls(calls));
            }
        }
        for (Stored.Count stored : block.getCountsList()) {
            Mark count = new Mark.Count(tables.string(stored.getName()), stored.getTime(), stored.getAmount());
            items.add(sink -> sink.mark(count));
        }
        for (Stored.Happening one : block.getHappeningsList()) {
            Mark happening = new Mark.Happening(one.getName(), one.getTime(), one.getThread(), one.getAttributesMap());
            items.add(sink -> sink.mark(happening));
        }
        Stored.Branches branches = block.getBranches();
        for (int i = 0; i < branches.getMethodsCount(); i++) {
            BranchCount count = new BranchCount(
                    tables.method(branches.getMethods(i)),
                    branches.getInstructions(i),
                    branches.getOutlets(i),
                    branches.getCounts(i));
            items.add(sink -> sink.branches(count));
        }
        block.getClassFilesMap()
                .forEach((name, content) -> items.add(sink -> sink.classFile(name, content.asReadOnlyByteBuffer())));
        MetricCodec.decode(block, tables, items);
        if (block.getEarlyNanos() > 0) {
            earlyNanos = block.getEarlyNanos();
            environment.put(ProfileInfo.EARLY_MILLIS, Long.toString(earlyNanos / 1_000_000));
        }
        if (early != (block.getEarlyNanos() > 0)) {
            items.clear();
        }
        startEpochNanos = startEpochNanos == 0 ? block.getStartEpochNanos() : startEpochNanos;
        durationNanos = Math.max(durationNanos, block.getDurationNanos());
        environment.putAll(block.getEnvironmentMap());
        sourceFiles.putAll(block.getSourceFilesMap());
        warnings.addAll(block.getWarningsList());
        if (applicationClasses.addAll(block.getApplicationClassesList())
                || block.containsEnvironment(ProfileInfo.INCLUDE)) {
            items.add(0, sink -> sink.scope(CodeScope.of(info(PartialUseCases.Verdict.NONE))));
        }
        return items;
    }

    private void decode(Stored.Samples stored, List<Consumer<ProfileSink>> items) {
        Event event = new Event(stored.getEvent(), stored.getUnit());
        events.add(event);
        long time = 0;
        for (int i = 0; i < stored.getNodesCount(); i++) {
            time += stored.getTimeSteps(i);
            Sample sample = new Sample(
                    event,
                    tables.stack(stored.getNodes(i)),
                    tables.string(stored.getThreads(i)),
                    tables.string(stored.getUseCases(i)),
                    time,
                    stored.getSpans(i),
                    stored.getCounts(i),
                    stored.getValues(i));
            items.add(sink -> sink.sample(sample));
        }
    }
}
