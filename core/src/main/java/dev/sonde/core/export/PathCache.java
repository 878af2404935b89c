package dev.sonde.core.export;

import dev.sonde.core.profile.Stack;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.Function;

/** Numbers each stack instance once, gives equal stacks one {@link Ids}, and holds on to a bounded number of frames. */
final class PathCache {
    private static final int MAX_FRAMES = 1 << 20;

    private final Function<Stack, Ids> numbering;
    private final IdentityHashMap<Stack, Ids> recent = new IdentityHashMap<>();
    private final Map<Ids, Ids> distinct = new HashMap<>();
    private long frames;

    PathCache(Function<Stack, Ids> numbering) {
        this.numbering = numbering;
    }

    Ids of(Stack stack) {
        Ids path = recent.get(stack);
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
