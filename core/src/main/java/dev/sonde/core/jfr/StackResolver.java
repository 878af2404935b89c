package dev.sonde.core.jfr;

import dev.sonde.core.profile.Frame;
import dev.sonde.core.profile.FrameType;
import dev.sonde.core.profile.Method;
import dev.sonde.core.profile.Stack;
import java.util.List;

/** Builds the stacks of one chunk from its constants, each once and only if a sample asks for it. */
final class StackResolver {
    private static final Method UNKNOWN = Method.ofNative("[unknown]");

    private final Constants constants;
    private final KnownMethods known;
    private final Frame[] frames;
    private final IdMap<Method> methods = new IdMap<>();
    private final IdMap<Stack> stacks = new IdMap<>();

    StackResolver(Constants constants, KnownMethods known) {
        this.known = known;
        this.constants = constants;
        this.frames = new Frame[constants.frames.size()];
    }

    Stack stack(long id) {
        Stack stack = stacks.get(id);
        if (stack != null) {
            return stack;
        }
        int[] numbers = constants.stacks.get(id);
        if (numbers == null) {
            return Stack.EMPTY;
        }
        Frame[] resolved = new Frame[numbers.length];
        for (int i = 0; i < numbers.length; i++) {
            resolved[i] = frame(numbers[i]);
        }
        stack = new Stack(List.of(resolved));
        stacks.putIfAbsent(id, stack);
        return stack;
    }

    private Frame frame(int number) {
        if (frames[number] == null) {
            FrameTable table = constants.frames;
            frames[number] = new Frame(
                    method(table.method(number)),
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
        Method method = methods.get(id);
        if (method == null) {
            method = resolve(id);
            methods.putIfAbsent(id, method);
        }
        return method;
    }

    private Method resolve(long id) {
        Constants.MethodIds method = constants.methods.get(id);
        if (method == null) {
            return UNKNOWN;
        }
        return known.get(
                constants.className(method.owner()),
                constants.symbol(method.name()),
                constants.symbol(method.descriptor()));
    }
}
