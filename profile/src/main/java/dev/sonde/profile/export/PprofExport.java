package dev.sonde.profile.export;

import com.google.protobuf.CodedOutputStream;
import dev.sonde.profile.Event;
import dev.sonde.profile.Method;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.Sample;
import dev.sonde.profile.Stack;
import dev.sonde.profile.summary.Weight;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/** Gzipped pprof, with all events as sample types. Field numbers are those of pprof's profile.proto. */
public final class PprofExport implements Export {
    private static final int SAMPLE_TYPE = 1;
    private static final int SAMPLE = 2;
    private static final int MAPPING = 3;
    private static final int LOCATION = 4;
    private static final int FUNCTION = 5;
    private static final int STRING_TABLE = 6;
    private static final int TIME_NANOS = 9;
    private static final int DURATION_NANOS = 10;
    private static final int DEFAULT_SAMPLE_TYPE = 14;
    private static final int MAPPING_ID = 1;
    private static final String COUNT = Event.SAMPLES.unit();

    private record Location(Method method, int line) {}

    private record Key(StackKey locations, String thread, String useCase) {}

    /** One sample type: an event's values, or the number of its samples. */
    private static final class Column {
        final Event event;
        final Event type;
        /** pprof has only whole numbers. Carrying the remainder on to the next sample keeps the total. */
        private double remainder;

        Column(Event event, Event type) {
            this.event = event;
            this.type = type;
        }

        long next(Weight weight) {
            if (!type.equals(event)) {
                return weight.count();
            }
            long whole = Math.round(weight.value() + remainder);
            remainder += weight.value() - (double) whole;
            return whole;
        }
    }

    private final Numbering<Location> locations = new Numbering<>();
    private final Numbering<Method> functions = new Numbering<>();
    private final Numbering<String> strings = new Numbering<>();
    private final Numbering<Event> sampled = new Numbering<>();
    private final PathCache paths = new PathCache(this::locate);
    private final Map<Key, Map<Event, Weight>> rows = new LinkedHashMap<>();

    private StackKey locate(Stack stack) {
        return new StackKey(stack.frames().stream()
                .mapToInt(frame -> 1 + locations.of(new Location(frame.method(), frame.line())))
                .toArray());
    }

    @Override
    public void sample(Sample sample) {
        sampled.of(sample.event());
        rows.computeIfAbsent(
                        new Key(paths.of(sample.stack()), sample.thread(), sample.useCase()), key -> new HashMap<>(2))
                .computeIfAbsent(sample.event(), event -> new Weight())
                .add(sample.count(), sample.value());
    }

    @Override
    public void write(ProfileInfo info, Event event, OutputStream stream) throws IOException {
        GZIPOutputStream gzip = new GZIPOutputStream(stream, 1 << 16);
        CodedOutputStream out = CodedOutputStream.newInstance(gzip, 1 << 16);
        // The table must begin with the empty string.
        strings.of("");
        List<Column> columns = columns(info, event);
        for (Column column : columns) {
            Fields.nest(out, SAMPLE_TYPE, type -> pair(type, column.type.name(), column.type.unit()));
        }
        for (Map.Entry<Key, Map<Event, Weight>> row : rows.entrySet()) {
            Fields.nest(out, SAMPLE, sample -> writeSample(sample, row.getKey(), row.getValue(), columns));
        }
        Fields.nest(out, MAPPING, PprofExport::writeMapping);
        writeLocations(out);
        writeFunctions(out, info.sourceFiles());
        out.writeInt64(TIME_NANOS, info.startEpochNanos());
        out.writeInt64(DURATION_NANOS, info.durationNanos());
        out.writeInt64(DEFAULT_SAMPLE_TYPE, strings.of(event.name()));
        for (String string : strings.values()) {
            out.writeString(STRING_TABLE, string);
        }
        out.flush();
        gzip.finish();
        stream.flush();
    }

    /** As in Go's profiles, a count stands just before the value that it belongs to. */
    private List<Column> columns(ProfileInfo info, Event chosen) {
        List<Column> columns = new ArrayList<>();
        for (Event event : Stream.concat(sampled.values().stream(), Stream.of(chosen))
                .distinct()
                .toList()) {
            // A pprof file's counts are events of their own already.
            if (!event.unit().equals(COUNT) && !info.format().equals("pprof")) {
                String name = event.equals(Event.CPU) ? "samples" : event.name() + "_samples";
                columns.add(new Column(event, new Event(name, COUNT)));
            }
            columns.add(new Column(event, event));
        }
        return columns;
    }

    private void writeSample(CodedOutputStream out, Key key, Map<Event, Weight> weights, List<Column> columns)
            throws IOException {
        Fields.nest(
                out, /* location_id */ 1, ids -> {
                    for (int i = 0; i < key.locations.size(); i++) {
                        ids.writeUInt64NoTag(key.locations.get(i));
                    }
                });
        Fields.nest(
                out, /* value */ 2, values -> {
                    for (Column column : columns) {
                        Weight weight = weights.get(column.event);
                        values.writeInt64NoTag(weight == null ? 0 : column.next(weight));
                    }
                });
        if (!key.thread.isEmpty()) {
            Fields.nest(out, /* label */ 3, label -> pair(label, "thread", key.thread));
        }
        if (!key.useCase.isEmpty()) {
            Fields.nest(out, /* label */ 3, label -> pair(label, "useCase", key.useCase));
        }
    }

    /** A ValueType and a Label both have two strings as fields 1 and 2. */
    private void pair(CodedOutputStream out, String first, String second) throws IOException {
        out.writeInt64(1, strings.of(first));
        out.writeInt64(2, strings.of(second));
    }

    /** Says that names and lines are there, so that pprof looks for no binary. */
    private static void writeMapping(CodedOutputStream out) throws IOException {
        out.writeUInt64(/* id */ 1, MAPPING_ID);
        out.writeBool(/* has_functions */ 7, true);
        out.writeBool(/* has_filenames */ 8, true);
        out.writeBool(/* has_line_numbers */ 9, true);
    }

    private void writeLocations(CodedOutputStream out) throws IOException {
        for (Location location : locations.values()) {
            Fields.nest(out, LOCATION, fields -> {
                fields.writeUInt64(/* id */ 1, 1L + locations.of(location));
                fields.writeUInt64(/* mapping_id */ 2, MAPPING_ID);
                Fields.nest(
                        fields, /* line */ 4, line -> {
                            line.writeUInt64(/* function_id */ 1, 1L + functions.of(location.method));
                            line.writeInt64(/* line */ 2, location.line);
                        });
            });
        }
    }

    private void writeFunctions(CodedOutputStream out, Map<String, String> sourceFiles) throws IOException {
        for (Method method : functions.values()) {
            Fields.nest(out, FUNCTION, fields -> {
                fields.writeUInt64(/* id */ 1, 1L + functions.of(method));
                fields.writeInt64(/* name */ 2, strings.of(method.qualifiedName()));
                // Where the two names are equal, pprof takes <init> for a C++ template and strips it.
                String systemName = method.signature().isEmpty() ? "" : method.qualifiedName() + method.signature();
                fields.writeInt64(/* system_name */ 3, strings.of(systemName));
                fields.writeInt64(/* filename */ 4, strings.of(sourceFiles.getOrDefault(method.owner(), "")));
            });
        }
    }
}
