package dev.sonde.profile.jfr;

import dev.sonde.profile.Stack;
import dev.sonde.profile.jfr.JfrSample.SampledThread;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;

/** The constant pools of one chunk, by id. Another chunk may use the same ids for other things. */
final class Constants {

    record MethodIds(long owner, long name, long descriptor) {}

    private record FrameSlots(int method, int line, int bci, int type) {}

    static final SampledThread NO_THREAD = new SampledThread("", 0, 0, false);

    private static final int CHECKPOINT = 1;
    private static final int MAX_BCI = 0xffff;

    final IdMap<String> strings = new IdMap<>();
    final IdMap<String> symbols = new IdMap<>();
    final IdMap<String> frameTypes = new IdMap<>();
    final IdMap<String> threadStates = new IdMap<>();
    final IdMap<SampledThread> threads = new IdMap<>();
    final IdMap<Long> classNames = new IdMap<>();
    final IdMap<MethodIds> methods = new IdMap<>();
    final IdMap<int[]> stacks = new IdMap<>();

    /** The stacks that the JDK cut at its depth. */
    final Set<Long> truncated = new HashSet<>();

    final FrameTable frames = new FrameTable();

    private final Cursor in;

    /** Checkpoints form a chain from the last to the first. Each must end before its successor, so the chain ends. */
    Constants(Cursor in, Metadata metadata, ChunkHeader header) {
        this.in = in;
        long end = header.size();
        long offset = header.constantsOffset();
        while (true) {
            in.seek(offset);
            in.readNumber(); // size
            if (in.readNumber() != CHECKPOINT) {
                throw in.damaged("the constants are not where the chunk says");
            }
            in.readNumber(); // start
            in.readNumber(); // duration
            long toPrevious = in.readNumber();
            in.readByte(); // purpose
            for (int left = in.readCount(Integer.MAX_VALUE); left > 0; left--) {
                readPool(metadata.get(in.readNumber()));
            }
            if (in.position() > end || toPrevious > 0) {
                throw in.damaged("the lists of constants overlap or form a loop");
            }
            if (toPrevious == 0) {
                return;
            }
            end = offset;
            offset += toPrevious;
        }
    }

    String symbol(long id) {
        return symbols.getOrDefault(id, "");
    }

    String className(long id) {
        Long name = classNames.get(id);
        return name == null ? "" : symbol(name);
    }

    private void readPool(Type type) {
        int count = in.readCount(Integer.MAX_VALUE);
        switch (type.name) {
            case "java.lang.String" -> readInto(strings, type, count, () -> type.text(0));
            case "jdk.types.Symbol" -> readInto(symbols, type, count, () -> type.text(0));
            case "jdk.types.FrameType" -> readInto(frameTypes, type, count, () -> type.text(0));
            case "jdk.types.ThreadState" -> readInto(threadStates, type, count, () -> type.text(0));
            case "java.lang.Class" -> readInto(classNames, type, count, () -> type.number("name"));
            case "java.lang.Thread" -> readInto(threads, type, count, () -> thread(type));
            case "jdk.types.Method" -> readInto(methods, type, count, () -> method(type));
            case "jdk.types.StackTrace" -> readStacks(type, count);
            default -> {
                for (int i = 0; i < count; i++) {
                    in.readNumber();
                    type.read(in, strings);
                }
            }
        }
    }

    private <T> void readInto(IdMap<T> pool, Type type, int count, Supplier<T> value) {
        for (int i = 0; i < count; i++) {
            long id = in.readNumber();
            type.read(in, strings);
            pool.putIfAbsent(id, value.get());
        }
    }

    private static SampledThread thread(Type type) {
        String javaName = type.text("javaName");
        return new SampledThread(
                javaName.isEmpty() ? type.text("osName") : javaName,
                type.number("javaThreadId"),
                type.number("osThreadId"),
                type.number("virtual") != 0);
    }

    private static MethodIds method(Type type) {
        return new MethodIds(type.number("type"), type.number("name"), type.number("descriptor"));
    }

    private void readStacks(Type type, int count) {
        int framesSlot = type.slot("frames");
        if (framesSlot == type.fieldCount()) {
            throw in.damaged("stacks are declared without frames");
        }
        int truncatedSlot = type.slot("truncated");
        Type frame = type.field(framesSlot).type();
        FrameSlots slots = new FrameSlots(
                frame.slot("method"), frame.slot("lineNumber"), frame.slot("bytecodeIndex"), frame.slot("type"));
        for (int i = 0; i < count; i++) {
            long id = in.readNumber();
            for (int slot = 0; slot < type.fieldCount(); slot++) {
                if (slot == framesSlot) {
                    stacks.putIfAbsent(id, readFrames(frame, slots));
                } else {
                    type.readField(in, strings, slot, 0);
                }
            }
            if (type.number(truncatedSlot) != 0) {
                truncated.add(id);
            }
        }
    }

    private int[] readFrames(Type frame, FrameSlots slots) {
        int depth = in.readCount(Integer.MAX_VALUE);
        if (depth > Stack.MAX_DEPTH) {
            throw in.damaged("a stack has " + depth + " frames, above the limit of " + Stack.MAX_DEPTH);
        }
        int[] numbers = new int[depth];
        for (int i = 0; i < depth; i++) {
            frame.read(in, strings);
            // Both are negative where they are unknown.
            int knownLine = Math.max(0, (int) frame.number(slots.line));
            int index = (int) frame.number(slots.bci);
            int knownBci = index < 0 || index >= MAX_BCI ? 0 : index;
            numbers[i] = frames.number(frame.number(slots.method), knownLine, knownBci, frame.number(slots.type));
        }
        return numbers;
    }
}
