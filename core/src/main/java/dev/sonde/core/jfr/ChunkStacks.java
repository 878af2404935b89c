package dev.sonde.core.jfr;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sonde.core.profile.Frame;
import dev.sonde.core.profile.FrameType;
import dev.sonde.core.profile.Method;
import dev.sonde.core.profile.Stack;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import one.jfr.ClassRef;
import one.jfr.JfrReader;
import one.jfr.MethodRef;
import one.jfr.StackTrace;

/** Resolves stacks through the constants of one chunk. Another chunk may use the same ids for other things. */
public final class ChunkStacks {
    private static final Method UNKNOWN = Method.ofNative("[unknown]");

    private final JfrReader chunk;
    private final Map<Integer, FrameType> types = new HashMap<>();
    private final Map<Long, Method> methods = new HashMap<>();
    private final Map<Integer, Stack> stacks = new HashMap<>();

    public ChunkStacks(JfrReader chunk) {
        this.chunk = chunk;
        chunk.enums.getOrDefault("jdk.types.FrameType", Map.of()).forEach((id, name) -> types.put(id, type(name)));
    }

    private static FrameType type(String description) {
        return switch (description) {
            case "Interpreted" -> FrameType.INTERPRETED;
            case "C1 compiled" -> FrameType.C1;
            case "JIT compiled" -> FrameType.COMPILED;
            case "Inlined" -> FrameType.INLINED;
            case "Kernel" -> FrameType.KERNEL;
            default -> FrameType.NATIVE;
        };
    }

    public Stack stack(int id) {
        return stacks.computeIfAbsent(id, this::resolve);
    }

    private Stack resolve(int id) {
        StackTrace trace = id == 0 ? null : chunk.stackTraces.get(id);
        if (trace == null) {
            return Stack.EMPTY;
        }
        List<Frame> frames = new ArrayList<>(trace.methods.length);
        for (int i = 0; i < trace.methods.length; i++) {
            FrameType type = types.getOrDefault((int) trace.types[i], FrameType.JAVA);
            Method method = methods.computeIfAbsent(trace.methods[i], this::method);
            // Both are 16 bits wide, and all ones where they are unknown.
            int line = trace.locations[i] >>> 16;
            int bci = trace.locations[i] & 0xffff;
            frames.add(new Frame(method, line == 0xffff ? 0 : line, bci == 0xffff ? 0 : bci, type));
        }
        return new Stack(frames);
    }

    private Method method(long id) {
        MethodRef method = chunk.methods.get(id);
        if (method == null) {
            return UNKNOWN;
        }
        ClassRef owner = chunk.classes.get(method.cls);
        String className = owner == null ? "" : symbol(owner.name);
        String signature = symbol(method.sig);
        // async-profiler gives a native function its library as the class, and this signature.
        return className.isEmpty() || signature.equals("()L;")
                ? Method.ofNative(symbol(method.name))
                : Method.ofJava(className, symbol(method.name), signature);
    }

    private String symbol(long id) {
        byte[] bytes = id == 0 ? null : chunk.symbols.get(id);
        return bytes == null ? "" : new String(bytes, UTF_8);
    }
}
