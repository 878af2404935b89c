package dev.sonde.profile.export;

import com.google.protobuf.CodedOutputStream;
import dev.sonde.profile.BoundedCache;
import dev.sonde.profile.Event;
import dev.sonde.profile.Method;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.Sample;
import dev.sonde.profile.Stack;
import dev.sonde.profile.pprof.Pprof;
import dev.sonde.profile.pprof.Pprof.Profile;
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

/** Gzipped pprof, with all events as sample types. */
public final class PprofExport implements Export {
    /** Says that names and lines are there, so that pprof looks for no binary. */
    private static final Pprof.Mapping MAPPING = Pprof.Mapping.newBuilder()
            .setId(1)
            .setHasFunctions(true)
            .setHasFilenames(true)
            .setHasLineNumbers(true)
            .build();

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
    private final BoundedCache<Stack, StackKey> paths = StackKey.cached(this::locate);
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
                        new Key(paths.get(sample.stack()), sample.thread(), sample.useCase()), key -> new HashMap<>(2))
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
            out.writeMessage(
                    Profile.SAMPLE_TYPE_FIELD_NUMBER,
                    Pprof.ValueType.newBuilder()
                            .setType(strings.of(column.type.name()))
                            .setUnit(strings.of(column.type.unit()))
                            .build());
        }
        for (Map.Entry<Key, Map<Event, Weight>> row : rows.entrySet()) {
            out.writeMessage(Profile.SAMPLE_FIELD_NUMBER, encode(row.getKey(), row.getValue(), columns));
        }
        out.writeMessage(Profile.MAPPING_FIELD_NUMBER, MAPPING);
        for (Location location : locations.values()) {
            out.writeMessage(Profile.LOCATION_FIELD_NUMBER, encode(location));
        }
        for (Method method : functions.values()) {
            out.writeMessage(Profile.FUNCTION_FIELD_NUMBER, encode(method, info.sourceFiles()));
        }
        out.writeInt64(Profile.TIME_NANOS_FIELD_NUMBER, info.startEpochNanos());
        out.writeInt64(Profile.DURATION_NANOS_FIELD_NUMBER, info.durationNanos());
        out.writeInt64(Profile.DEFAULT_SAMPLE_TYPE_FIELD_NUMBER, strings.of(event.name()));
        for (String string : strings.values()) {
            out.writeString(Profile.STRING_TABLE_FIELD_NUMBER, string);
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

    private Pprof.Sample encode(Key key, Map<Event, Weight> weights, List<Column> columns) {
        Pprof.Sample.Builder sample = Pprof.Sample.newBuilder();
        for (int i = 0; i < key.locations.size(); i++) {
            sample.addLocationId(key.locations.get(i));
        }
        for (Column column : columns) {
            Weight weight = weights.get(column.event);
            sample.addValue(weight == null ? 0 : column.next(weight));
        }
        addLabel(sample, "thread", key.thread);
        addLabel(sample, "useCase", key.useCase);
        return sample.build();
    }

    private void addLabel(Pprof.Sample.Builder sample, String key, String value) {
        if (!value.isEmpty()) {
            sample.addLabel(Pprof.Label.newBuilder().setKey(strings.of(key)).setStr(strings.of(value)));
        }
    }

    private Pprof.Location encode(Location location) {
        return Pprof.Location.newBuilder()
                .setId(1L + locations.of(location))
                .setMappingId(MAPPING.getId())
                .addLine(Pprof.Line.newBuilder()
                        .setFunctionId(1L + functions.of(location.method))
                        .setLine(location.line))
                .build();
    }

    private Pprof.Function encode(Method method, Map<String, String> sourceFiles) {
        // Where the two names are equal, pprof takes <init> for a C++ template and strips it.
        String systemName = method.signature().isEmpty() ? "" : method.qualifiedName() + method.signature();
        return Pprof.Function.newBuilder()
                .setId(1L + functions.of(method))
                .setName(strings.of(method.qualifiedName()))
                .setSystemName(strings.of(systemName))
                .setFilename(strings.of(sourceFiles.getOrDefault(method.owner(), "")))
                .build();
    }
}
