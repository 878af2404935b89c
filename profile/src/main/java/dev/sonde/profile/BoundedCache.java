package dev.sonde.profile;

import java.util.Map;
import java.util.function.Function;
import java.util.function.ToLongBiFunction;

/** Remembers a function's results, and starts afresh when their sizes add up to more than a limit. For one thread. */
public final class BoundedCache<K, V> {
    private final Map<K, V> results;
    private final Function<K, V> function;
    private final ToLongBiFunction<K, V> sizeOf;
    private final long limit;
    private long size;

    /** The empty map decides whether keys are told apart by equality or by identity. */
    public BoundedCache(Map<K, V> results, Function<K, V> function, ToLongBiFunction<K, V> sizeOf, long limit) {
        this.results = results;
        this.function = function;
        this.sizeOf = sizeOf;
        this.limit = limit;
    }

    public V get(K key) {
        V result = results.get(key);
        if (result == null) {
            if (size > limit) {
                results.clear();
                size = 0;
            }
            result = function.apply(key);
            size += sizeOf.applyAsLong(key, result);
            results.put(key, result);
        }
        return result;
    }
}
