package dev.sonde.profile.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.sonde.profile.Event;
import dev.sonde.profile.Frame;
import dev.sonde.profile.FrameType;
import dev.sonde.profile.Method;
import dev.sonde.profile.Stack;
import dev.sonde.profile.pprof.Pprof;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Everything in a pprof file but its samples. */
final class PprofTables {
    private static final int MAX_SAMPLE_TYPES = 1024;
    private static final long MAX_TABLE_BYTES = 256 << 20;
    private static final int HEAP_BYTES_PER_ENTRY = 96;
    private static final Frame UNKNOWN = new Frame(Method.ofNative("[unknown]"), 0, 0, FrameType.NATIVE);

    /** The fields that are no table, and the sample types. */
    private final Pprof.Profile.Builder header = Pprof.Profile.newBuilder();

    private final List<String> strings = new ArrayList<>();

    /** By id. They stay encoded until a sample needs them, since {@link #MAX_TABLE_BYTES} counts encoded bytes. */
    private final Map<Long, byte[]> locations = new HashMap<>();

    private final Map<Long, byte[]> functions = new HashMap<>();
    private long tableBytes;

    private final Map<Long, List<Frame>> frames = new HashMap<>();
    private final Map<Long, Method> methods = new HashMap<>();
    private final Map<String, String> sourceFiles = new HashMap<>();
    private boolean unnamedLocations;

    void add(int field, long number) {
        switch (field) {
            case Pprof.Profile.TIME_NANOS_FIELD_NUMBER -> header.setTimeNanos(number);
            case Pprof.Profile.DURATION_NANOS_FIELD_NUMBER -> header.setDurationNanos(number);
            case Pprof.Profile.PERIOD_FIELD_NUMBER -> header.setPeriod(number);
            case Pprof.Profile.DEFAULT_SAMPLE_TYPE_FIELD_NUMBER -> header.setDefaultSampleType(number);
            default -> {}
        }
    }

    void add(int field, byte[] bytes) throws IOException {
        tableBytes += bytes.length + HEAP_BYTES_PER_ENTRY;
        if (tableBytes > MAX_TABLE_BYTES || header.getSampleTypeCount() > MAX_SAMPLE_TYPES) {
            throw new InvalidProtocolBufferException(
                    "its tables pass the limit of 256 MiB or of " + MAX_SAMPLE_TYPES + " sample types");
        }
        switch (field) {
            case Pprof.Profile.SAMPLE_TYPE_FIELD_NUMBER -> header.addSampleType(Pprof.ValueType.parseFrom(bytes));
            case Pprof.Profile.PERIOD_TYPE_FIELD_NUMBER -> header.setPeriodType(Pprof.ValueType.parseFrom(bytes));
            case Pprof.Profile.LOCATION_FIELD_NUMBER ->
                locations.put(Pprof.Location.parseFrom(bytes).getId(), bytes);
            case Pprof.Profile.FUNCTION_FIELD_NUMBER ->
                functions.put(Pprof.Function.parseFrom(bytes).getId(), bytes);
            case Pprof.Profile.STRING_TABLE_FIELD_NUMBER -> strings.add(new String(bytes, UTF_8));
            default -> {}
        }
    }

    boolean hasSampleTypes() {
        return header.getSampleTypeCount() > 0;
    }

    /** One for each of a sample's values. */
    List<Event> sampleTypes() throws IOException {
        List<Event> events = new ArrayList<>();
        for (Pprof.ValueType type : header.getSampleTypeList()) {
            events.add(event(type));
        }
        return events;
    }

    private Event event(Pprof.ValueType type) throws IOException {
        return new Event(string(type.getType()), string(type.getUnit()));
    }

    String defaultSampleType() throws IOException {
        return string(header.getDefaultSampleType());
    }

    /** How much of the event lies between two observations, or 0 if unknown. */
    long period(Event event) throws IOException {
        return event(header.getPeriodType()).equals(event) ? Math.max(0, header.getPeriod()) : 0;
    }

    long startEpochNanos() {
        return Math.max(0, header.getTimeNanos());
    }

    long durationNanos() {
        return Math.max(0, header.getDurationNanos());
    }

    Map<String, String> sourceFiles() {
        return sourceFiles;
    }

    boolean hasUnnamedLocations() {
        return unnamedLocations;
    }

    String string(long index) throws IOException {
        if (index < 0 || index >= strings.size()) {
            throw missing("string", index);
        }
        return strings.get((int) index);
    }

    Stack stack(List<Long> locationIds) throws IOException {
        List<Frame> stack = new ArrayList<>(locationIds.size());
        for (long id : locationIds) {
            List<Frame> located = frames.get(id);
            if (located == null) {
                located = locate(id);
                frames.put(id, located);
            }
            stack.addAll(located);
            if (stack.size() > Stack.MAX_DEPTH) {
                throw new InvalidProtocolBufferException(
                        "a stack is deeper than the limit of " + Stack.MAX_DEPTH + " frames");
            }
        }
        return new Stack(stack);
    }

    /** All of a location's lines but the last were inlined into the next. */
    private List<Frame> locate(long id) throws IOException {
        byte[] location = locations.remove(id);
        if (location == null) {
            throw missing("location", id);
        }
        List<Pprof.Line> lines = Pprof.Location.parseFrom(location).getLineList();
        List<Frame> located = new ArrayList<>(lines.size());
        for (Pprof.Line line : lines) {
            Method method = method(line.getFunctionId());
            FrameType own = method.owner().isEmpty() ? FrameType.NATIVE : FrameType.JAVA;
            FrameType type = located.size() + 1 < lines.size() ? FrameType.INLINED : own;
            located.add(new Frame(method, Math.max(0, (int) line.getLine()), 0, type));
        }
        unnamedLocations |= located.isEmpty();
        return located.isEmpty() ? List.of(UNKNOWN) : located;
    }

    private Method method(long id) throws IOException {
        Method method = id == 0 ? UNKNOWN.method() : methods.get(id);
        if (method != null) {
            return method;
        }
        byte[] encoded = functions.remove(id);
        if (encoded == null) {
            throw missing("function", id);
        }
        Pprof.Function function = Pprof.Function.parseFrom(encoded);
        String name = string(function.getName());
        String systemName = string(function.getSystemName());
        int dot = name.lastIndexOf('.');
        // Sonde's export puts the descriptor after the system name.
        method = dot > 0 && systemName.startsWith(name + "(")
                ? Method.ofJava(name.substring(0, dot), name.substring(dot + 1), systemName.substring(name.length()))
                : FrameNames.method(name.isEmpty() ? systemName : name, false);
        methods.put(id, method);
        String sourceFile = string(function.getFilename());
        if (!method.owner().isEmpty() && !sourceFile.isEmpty()) {
            sourceFiles.putIfAbsent(method.owner(), sourceFile);
        }
        return method;
    }

    private static IOException missing(String kind, long id) {
        return new InvalidProtocolBufferException("it refers to " + kind + " " + id + ", which it does not have");
    }
}
