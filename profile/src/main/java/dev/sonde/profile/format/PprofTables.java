package dev.sonde.profile.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.sonde.profile.Event;
import dev.sonde.profile.Frame;
import dev.sonde.profile.FrameType;
import dev.sonde.profile.Method;
import dev.sonde.profile.Stack;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Everything in a pprof file but its samples. Field numbers are those of pprof's profile.proto. */
final class PprofTables {
    private static final int SAMPLE_TYPE = 1;
    private static final int LOCATION = 4;
    private static final int FUNCTION = 5;
    private static final int STRING = 6;
    private static final int TIME_NANOS = 9;
    private static final int DURATION_NANOS = 10;
    private static final int PERIOD_TYPE = 11;
    private static final int PERIOD = 12;
    private static final int DEFAULT_SAMPLE_TYPE = 14;

    private static final int MAX_SAMPLE_TYPES = 1024;
    private static final long MAX_TABLE_BYTES = 256 << 20;
    private static final int HEAP_BYTES_PER_ENTRY = 96;
    private static final Frame UNKNOWN = new Frame(Method.ofNative("[unknown]"), 0, 0, FrameType.NATIVE);

    private final List<Message> sampleTypes = new ArrayList<>();
    private final List<String> strings = new ArrayList<>();
    private final Map<Long, Message> locations = new HashMap<>();
    private final Map<Long, Message> functions = new HashMap<>();
    private final long[] numbers = new long[DEFAULT_SAMPLE_TYPE + 1];
    private Message periodType = new Message(new byte[0]);
    private long tableBytes;

    private final Map<Long, List<Frame>> frames = new HashMap<>();
    private final Map<Long, Method> methods = new HashMap<>();
    private final Map<String, String> sourceFiles = new HashMap<>();
    private boolean unnamedLocations;

    void add(int field, long number) {
        if (field < numbers.length) {
            numbers[field] = number;
        }
    }

    void add(int field, byte[] bytes) throws IOException {
        tableBytes += bytes.length + HEAP_BYTES_PER_ENTRY;
        if (tableBytes > MAX_TABLE_BYTES || sampleTypes.size() > MAX_SAMPLE_TYPES) {
            throw new InvalidProtocolBufferException(
                    "its tables pass the limit of 256 MiB or of " + MAX_SAMPLE_TYPES + " sample types");
        }
        Message message = new Message(bytes);
        switch (field) {
            case SAMPLE_TYPE -> sampleTypes.add(message);
            case LOCATION -> locations.put(message.number(/* id */ 1), message);
            case FUNCTION -> functions.put(message.number(/* id */ 1), message);
            case STRING -> strings.add(new String(bytes, UTF_8));
            case PERIOD_TYPE -> periodType = message;
            default -> {}
        }
    }

    boolean hasSampleTypes() {
        return !sampleTypes.isEmpty();
    }

    /** One for each of a sample's values. */
    List<Event> sampleTypes() throws IOException {
        List<Event> events = new ArrayList<>();
        for (Message type : sampleTypes) {
            events.add(event(type));
        }
        return events;
    }

    private Event event(Message type) throws IOException {
        return new Event(string(type.number(/* type */ 1)), string(type.number(/* unit */ 2)));
    }

    String defaultSampleType() throws IOException {
        return string(numbers[DEFAULT_SAMPLE_TYPE]);
    }

    /** How much of the event lies between two observations, or 0 if unknown. */
    long period(Event event) throws IOException {
        return event(periodType).equals(event) ? Math.max(0, numbers[PERIOD]) : 0;
    }

    long startEpochNanos() {
        return Math.max(0, numbers[TIME_NANOS]);
    }

    long durationNanos() {
        return Math.max(0, numbers[DURATION_NANOS]);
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

    Stack stack(long[] locationIds) throws IOException {
        List<Frame> stack = new ArrayList<>(locationIds.length);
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
        Message location = locations.remove(id);
        if (location == null) {
            throw missing("location", id);
        }
        List<Message> lines = location.messages(/* line */ 4);
        List<Frame> located = new ArrayList<>(lines.size());
        for (Message line : lines) {
            Method method = method(line.number(/* function_id */ 1));
            FrameType own = method.owner().isEmpty() ? FrameType.NATIVE : FrameType.JAVA;
            FrameType type = located.size() + 1 < lines.size() ? FrameType.INLINED : own;
            located.add(new Frame(method, Math.max(0, (int) line.number(/* line */ 2)), 0, type));
        }
        unnamedLocations |= located.isEmpty();
        return located.isEmpty() ? List.of(UNKNOWN) : located;
    }

    private Method method(long id) throws IOException {
        Method method = id == 0 ? UNKNOWN.method() : methods.get(id);
        if (method != null) {
            return method;
        }
        Message function = functions.remove(id);
        if (function == null) {
            throw missing("function", id);
        }
        String name = string(function.number(/* name */ 2));
        String systemName = string(function.number(/* system_name */ 3));
        int dot = name.lastIndexOf('.');
        // Sonde's export puts the descriptor after the system name.
        method = dot > 0 && systemName.startsWith(name + "(")
                ? Method.ofJava(name.substring(0, dot), name.substring(dot + 1), systemName.substring(name.length()))
                : FrameNames.method(name.isEmpty() ? systemName : name, false);
        methods.put(id, method);
        String sourceFile = string(function.number(/* filename */ 4));
        if (!method.owner().isEmpty() && !sourceFile.isEmpty()) {
            sourceFiles.putIfAbsent(method.owner(), sourceFile);
        }
        return method;
    }

    private static IOException missing(String kind, long id) {
        return new InvalidProtocolBufferException("it refers to " + kind + " " + id + ", which it does not have");
    }
}
