package dev.sonde.profile.export;

import dev.sonde.profile.BoundedCache;
import dev.sonde.profile.Frame;
import dev.sonde.profile.Method;
import dev.sonde.profile.Stack;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.UnaryOperator;

/** Turns stacks into the numbers of their methods' names, outermost first. Lines and overloads fall together. */
final class NamePaths {
    private static final int MAX_CACHED_METHODS = 1 << 18;
    private static final String NO_STACK = "[unknown]";

    private final UnaryOperator<String> spelling;
    private final Numbering<String> names = new Numbering<>();
    private final BoundedCache<Method, Integer> numbers =
            new BoundedCache<>(new IdentityHashMap<>(), this::number, (method, number) -> 1, MAX_CACHED_METHODS);

    NamePaths(UnaryOperator<String> spelling) {
        this.spelling = spelling;
    }

    StackKey of(Stack stack) {
        List<Frame> frames = stack.frames();
        if (frames.isEmpty()) {
            return new StackKey(new int[] {names.of(NO_STACK)});
        }
        int[] path = new int[frames.size()];
        for (int i = 0; i < path.length; i++) {
            path[path.length - 1 - i] = numbers.get(frames.get(i).method());
        }
        return new StackKey(path);
    }

    private int number(Method method) {
        String name = method.qualifiedName();
        return names.of(name.isBlank() ? NO_STACK : spelling.apply(name));
    }

    List<String> names() {
        return names.values();
    }
}
