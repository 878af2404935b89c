package dev.sonde.profile.export;

import dev.sonde.profile.Stack;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.Function;

/** Numbers each stack instance once, gives equal stacks one {@link StackKey}, and holds on to a bounded number of frames. */
final class PathCache {
    private static final int MAX_FRAMES = 1 << 20;

    private final Function<Stack, StackKey> numbering;
    private final IdentityHashMap<Stack, StackKey> recent = new IdentityHashMap<>();
    private final Map<StackKey, StackKey> distinct = new HashMap<>();
    private long frames;

    PathCache(Function<Stack, StackKey> numbering) {
        this.numbering = numbering;
    }

    StackKey of(Stack stack) {
        StackKey path = recent.get(stack);
        if (path == null) {
            if (frames > MAX_FRAMES) {
                recent.clear();
                frames = 0;
            }
            path = distinct.computeIfAbsent(numbering.apply(stack), Function.identity());
            recent.put(stack, path);
            frames += 4 + stack.frames().size();
        }
        return path;
    }
}
