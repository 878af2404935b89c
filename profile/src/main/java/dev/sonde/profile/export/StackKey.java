package dev.sonde.profile.export;

import dev.sonde.profile.BoundedCache;
import dev.sonde.profile.Stack;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.Function;

/** A stack as numbers, which makes a small key that is quick to compare. */
final class StackKey {
    private static final int MAX_CACHED_FRAMES = 1 << 20;

    private final int[] values;
    private final int hash;

    /** Numbers each stack instance once, and gives equal stacks one key. */
    static BoundedCache<Stack, StackKey> cached(Function<Stack, StackKey> numbering) {
        Map<StackKey, StackKey> distinct = new HashMap<>();
        Function<Stack, StackKey> shared = numbering.andThen(key -> distinct.computeIfAbsent(key, absent -> key));
        return new BoundedCache<>(
                new IdentityHashMap<>(),
                shared,
                (stack, key) -> 4 + stack.frames().size(),
                MAX_CACHED_FRAMES);
    }

    /** Takes the array over. */
    StackKey(int[] values) {
        this.values = values;
        hash = Arrays.hashCode(values);
    }

    int size() {
        return values.length;
    }

    int get(int index) {
        return values[index];
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof StackKey ids && Arrays.equals(values, ids.values);
    }

    @Override
    public int hashCode() {
        return hash;
    }
}
