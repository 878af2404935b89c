package dev.sonde.core.jfr;

import dev.sonde.core.profile.Frame;
import dev.sonde.core.profile.FrameType;
import dev.sonde.core.profile.Method;
import dev.sonde.core.profile.Stack;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Builds the stacks of one chunk from its constants, each once and only if a sample asks for it. */
final class StackResolver {
    private static final Method UNKNOWN = Method.ofNative("[unknown]");

    private final Constants constants;
    private final Frame[] frames;
    private final Map<Long, Method> methods = new HashMap<>();
    private final Map<Long, Stack> stacks = new HashMap<>();

    StackResolver(Constants constants) {
        this.constants = constants;
        this.frames = new Frame[constants.frames.size()];
    }

    Stack stack(long id) {
        Stack stack = stacks.get(id);
        if (stack != null) {
            return stack;
        }
        int[] numbers = constants.stacks.remove(id);
        if (numbers == null) {
            return Stack.EMPTY;
        }
        Frame[] resolved = new Frame[numbers.length];
        for (int i = 0; i < numbers.length; i++) {
            resolved[i] = frame(numbers[i]);
        }
        stack = new Stack(List.of(resolved));
        stacks.put(id, stack);
        return stack;
    }

    private Frame frame(int number) {
        if (frames[number] == null) {
            FrameTable table = constants.frames;
            frames[number] = new Frame(
                    methods.computeIfAbsent(table.method(number), this::method),
                    table.line(number),
                    table.bci(number),
                    type(constants.frameTypes.getOrDefault(table.type(number), "")));
        }
        return frames[number];
    }

    private static FrameType type(String description) {
        return switch (description) {
            case "Interpreted" -> FrameType.INTERPRETED;
            case "C1 compiled" -> FrameType.C1;
            case "JIT compiled" -> FrameType.COMPILED;
            case "Inlined" -> FrameType.INLINED;
            case "Kernel" -> FrameType.KERNEL;
            case "" -> FrameType.JAVA;
            default -> FrameType.NATIVE;
        };
    }

    private Method method(long id) {
        Constants.MethodIds method = constants.methods.get(id);
        if (method == null) {
            return UNKNOWN;
        }
        String className = constants.className(method.owner());
        String name = constants.symbol(method.name());
        String signature = constants.symbol(method.descriptor());
        // async-profiler gives a native function its library as the class, and this signature.
        return className.isEmpty() || signature.equals("()L;")
                ? Method.ofNative(name)
                : Method.ofJava(className, name, signature);
    }
}
