package dev.sonde.profile.jfr;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sonde.profile.format.Loaded;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Writes a minimal chunk in async-profiler's manner, with one stack, and with faults on request. */
final class SyntheticChunk {
    static final int SAMPLE = 9;
    static final int SETTING = 10;
    static final int THREAD_SAMPLE = 12;
    static final int LOCK = 13;
    static final int NEW_TLAB = 14;
    static final int ALLOCATION = 15;
    static final int THREAD_BYTES = 16;
    static final int THREAD_START = 17;
    static final int CPU_TIME = 18;
    static final int LOST = 19;
    static final int WALL = 20;
    static final int JDK_SETTING = 21;
    static final int THREAD = 22;

    /** By id from 2. A field is name:type, then * if it is pooled or [ if it is an array. */
    private static final List<String> TYPES = List.of(
            "long",
            "java.lang.String",
            "jdk.types.Symbol string:3",
            "java.lang.Class name:4*",
            "jdk.types.Method type:5* name:4*",
            "jdk.types.StackFrame method:6* lineNumber:2",
            "jdk.types.StackTrace frames:7[",
            "jdk.ExecutionSample startTime:2 stackTrace:8*",
            "jdk.ActiveSetting name:3 value:3",
            "Endless inner:11",
            "jdk.ExecutionSample startTime:2 sampledThread:2",
            "jdk.JavaMonitorEnter duration:2",
            "jdk.ObjectAllocationInNewTLAB allocationSize:2 tlabSize:2",
            "jdk.ObjectAllocationSample startTime:2 eventThread:2 weight:2",
            "jdk.ThreadAllocationStatistics startTime:2 thread:2 allocated:2",
            "jdk.ThreadStart thread:2",
            "jdk.CPUTimeSample samplingPeriod:2",
            "jdk.CPUTimeSamplesLost lostSamples:2",
            "profiler.WallClockSample startTime:2 sampledThread:2",
            "jdk.ActiveSetting id:2 name:3 value:3",
            "java.lang.Thread javaName:3 virtual:2");

    private final ByteArrayOutputStream events = new ByteArrayOutputStream();
    private final List<String> strings = new ArrayList<>();
    private final String method;
    private byte[] extraPool = encode(3, 0);
    private long toPreviousCheckpoint;
    private final List<String> types = new ArrayList<>(TYPES);
    private long ticksPerSecond = 1000;
    private long startEpochNanos = 5_000_000_000L;

    SyntheticChunk(String method) {
        this.method = method;
    }

    /** In the JDK's manner instead. */
    SyntheticChunk byJdk() {
        types.add("jdk.GarbageCollection");
        return this;
    }

    SyntheticChunk inMicroseconds() {
        ticksPerSecond = 1_000_000;
        return this;
    }

    /** A chunk lasts a second. */
    SyntheticChunk secondsLater(int seconds) {
        startEpochNanos += seconds * 1_000_000_000L;
        return this;
    }

    SyntheticChunk event(Object... typeAndFields) {
        return raw(sized(encode(typeAndFields)));
    }

    SyntheticChunk samples(int count) {
        for (int i = 0; i < count; i++) {
            event(SAMPLE, i, 1);
        }
        return this;
    }

    SyntheticChunk raw(byte[] bytes) {
        events.writeBytes(bytes);
        return this;
    }

    SyntheticChunk pool(Object... typeCountAndEntries) {
        extraPool = encode(typeCountAndEntries);
        return this;
    }

    SyntheticChunk toPreviousCheckpoint(long bytes) {
        toPreviousCheckpoint = bytes;
        return this;
    }

    byte[] bytes() {
        byte[] metadata = sized(metadata());
        byte[] constants = sized(Loaded.join(
                encode(1, 0, 0, toPreviousCheckpoint, 0, 5),
                encode(4, 2, 1, "a/Main", 2, method),
                encode(5, 1, 1, 1),
                encode(6, 1, 1, 1, 2),
                encode(8, 1, 1, 1, 1, 70_000),
                extraPool));
        int constantsOffset = ChunkHeader.BYTES + metadata.length;
        ByteBuffer header = ByteBuffer.allocate(ChunkHeader.BYTES)
                .put(JfrFile.MAGIC.getBytes(UTF_8))
                .putInt(0x20000)
                .putLong(constantsOffset + constants.length + events.size())
                .putLong(constantsOffset)
                .putLong(ChunkHeader.BYTES)
                .putLong(startEpochNanos)
                .putLong(1_000_000_000)
                .putLong(0)
                .putLong(ticksPerSecond)
                .putInt(1);
        return Loaded.join(header.array(), metadata, constants, events.toByteArray());
    }

    private byte[] metadata() {
        ByteArrayOutputStream tree = new ByteArrayOutputStream();
        tree.writeBytes(element("root", types.size()));
        for (int i = 0; i < types.size(); i++) {
            String[] words = types.get(i).split(" ", -1);
            tree.writeBytes(element("class", words.length - 1, "id", String.valueOf(i + 2), "name", words[0]));
            for (int field = 1; field < words.length; field++) {
                String[] parts = words[field].split("[:*\\[]", -1);
                String pooled = String.valueOf(words[field].endsWith("*"));
                String dimension = words[field].endsWith("[") ? "1" : "0";
                tree.writeBytes(element(
                        "field",
                        0,
                        "name",
                        parts[0],
                        "class",
                        parts[1],
                        "constantPool",
                        pooled,
                        "dimension",
                        dimension));
            }
        }
        return Loaded.join(encode(0, 0, 0, 0, strings.size()), encode(strings.toArray()), tree.toByteArray());
    }

    private byte[] element(String name, int children, String... attributes) {
        List<Object> numbers = new ArrayList<>(List.of(index(name), attributes.length / 2));
        for (String attribute : attributes) {
            numbers.add(index(attribute));
        }
        numbers.add(children);
        return encode(numbers.toArray());
    }

    private int index(String string) {
        if (!strings.contains(string)) {
            strings.add(string);
        }
        return strings.indexOf(string);
    }

    /** The size includes its own two bytes. */
    private static byte[] sized(byte[] body) {
        int size = body.length + 2;
        return Loaded.join(new byte[] {(byte) (size | 0x80), (byte) (size >> 7)}, body);
    }

    static byte[] encode(Object... values) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        for (Object value : values) {
            if (value instanceof String text) {
                out.writeBytes(Loaded.join(encode(3, text.length()), text.getBytes(UTF_8)));
                continue;
            }
            long number = ((Number) value).longValue();
            for (int i = 0; i < 8 && number >>> 7 != 0; i++, number >>>= 7) {
                out.write((int) number | 0x80);
            }
            out.write((int) number);
        }
        return out.toByteArray();
    }
}
