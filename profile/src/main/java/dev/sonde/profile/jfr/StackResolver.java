package dev.sonde.profile.jfr;

import dev.sonde.profile.Frame;
import dev.sonde.profile.FrameType;
import dev.sonde.profile.Method;
import dev.sonde.profile.Stack;
import java.util.ArrayList;
import java.util.List;

/** Builds the stacks of one chunk from its constants, each once and only if a sample asks for it. */
final class StackResolver {
    private static final Method UNKNOWN = Method.ofNative("[unknown]");

    /** The outermost frame of a stack that lacks its outer callers. */
    private static final Frame CUT = new Frame(Method.ofNative("[truncated]"), 0, 0, FrameType.NATIVE);

    private final boolean byAsyncProfiler;
    private final long asyncDepth;
    private final boolean depthCountsNative;
    private final Constants constants;
    private final KnownMethods known;
    private final Frame[] frames;
    private final IdMap<Method> methods = new IdMap<>();
    private final IdMap<Stack> stacks = new IdMap<>();

    StackResolver(Chunk chunk, SamplerSettings settings, KnownMethods known) {
        this.byAsyncProfiler = chunk.byAsyncProfiler;
        this.asyncDepth = settings.asyncDepth();
        this.depthCountsNative = settings.asyncDepthCountsNative();
        this.known = known;
        this.constants = chunk.constants;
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
        List<Frame> resolved = new ArrayList<>(numbers.length + 1);
        for (int number : numbers) {
            resolved.add(frame(number));
        }
        if (byAsyncProfiler ? reachesAsyncDepth(resolved) : constants.truncated.contains(id)) {
            // A stack at Sonde's own limit gives up a frame for the mark.
            resolved.subList(Math.min(resolved.size(), Stack.MAX_DEPTH - 1), resolved.size())
                    .clear();
            resolved.add(CUT);
        }
        stack = new Stack(resolved);
        stacks.putIfAbsent(id, stack);
        return stack;
    }

    @SuppressWarnings("ReferenceEquality") // Every cut stack has the one frame, and every sample is tested.
    static boolean isCut(Stack stack) {
        return !stack.frames().isEmpty() && stack.frames().get(stack.frames().size() - 1) == CUT;
    }

    /** async-profiler never sets a stack's flag, so a cut shows only in the number of frames. */
    private boolean reachesAsyncDepth(List<Frame> stack) {
        return stack.size() >= asyncDepth
                && stack.stream()
                                .filter(frame -> depthCountsNative
                                        ? frame.type() != FrameType.KERNEL
                                        : !frame.method().owner().isEmpty())
                                .count()
                        >= asyncDepth;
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
