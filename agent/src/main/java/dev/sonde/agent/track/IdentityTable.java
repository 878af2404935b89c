package dev.sonde.agent.track;

import dev.sonde.agent.bridge.Carrier;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Carries a value beside a task or thread, without wrapping it, calling it or taking a lock. A key lives in one of the
 * few slots after its hash, all of which a look-up reads, so removal needs no marker. A key may be there many
 * times, as a lambda that captures nothing is: once its slots are full, further values are stacked in one of them.
 */
final class IdentityTable<V> {
    private static final int MASK = (1 << 17) - 1;
    private static final int WINDOW = 16;

    private record Entry<V>(Object key, V value, @Nullable Entry<V> below) {}

    private final AtomicReferenceArray<@Nullable Entry<V>> slots = new AtomicReferenceArray<>(MASK + 1);
    private final AtomicInteger size = new AtomicInteger();

    /** Returns false if there is no room. */
    boolean put(Object key, V value) {
        Entry<V> entry = new Entry<>(key, value, null);
        int hash = hash(key);
        size.incrementAndGet();
        for (int i = 0; i < WINDOW; i++) {
            if (slots.compareAndSet((hash + i) & MASK, null, entry)) {
                return true;
            }
        }
        for (int i = 0; i < WINDOW && size.get() <= MASK; i++) {
            int at = (hash + i) & MASK;
            for (Entry<V> top = slots.get(at); top == null || top.key == key; top = slots.get(at)) {
                if (slots.compareAndSet(at, top, new Entry<>(key, value, top))) {
                    return true;
                }
            }
        }
        size.decrementAndGet();
        return false;
    }

    @Nullable
    V take(Object key) {
        if (size.get() == 0) {
            return null;
        }
        int hash = hash(key);
        for (int i = 0; i < WINDOW; i++) {
            int at = (hash + i) & MASK;
            for (Entry<V> top = slots.get(at); top != null && top.key == key; top = slots.get(at)) {
                if (remove(at, top)) {
                    return top.value;
                }
            }
        }
        return null;
    }

    void forEach(Consumer<V> action) {
        removeIf(value -> {
            action.accept(value);
            return false;
        });
    }

    void removeIf(Predicate<V> stale) {
        for (int i = 0; i <= MASK && size.get() > 0; i++) {
            Entry<V> entry = slots.getOpaque(i);
            while (entry != null && stale.test(entry.value) && remove(i, entry)) {
                entry = entry.below;
            }
        }
    }

    private boolean remove(int index, Entry<V> entry) {
        boolean removed = slots.compareAndSet(index, entry, entry.below);
        if (removed) {
            size.decrementAndGet();
        }
        return removed;
    }

    private static int hash(Object key) {
        return key instanceof Thread thread ? (int) Carrier.idOf(thread) : System.identityHashCode(key);
    }
}
