package dev.sonde.agent.track;

import dev.sonde.agent.bridge.Carrier;
import dev.sonde.agent.budget.Allowance;
import dev.sonde.agent.budget.HeapBudget;
import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Carries a value beside a task or thread, without wrapping it, calling it or taking a lock. A key lives in one of the
 * few slots after its hash, all of which a look-up reads, so removal needs no marker. A key may be there many
 * times, as a lambda that captures nothing is: once its slots are full, further values are stacked in one of them.
 * A key that finds no slot goes to a larger array, which is added then. A key that may never be asked for again is held
 * weakly.
 */
final class IdentityTable<V> {
    private static final int[] LENGTHS = {1 << 10, 1 << 14, 1 << 17};
    private static final int WINDOW = 16;
    private static final int ENTRY_BYTES = 24;

    /** A value that no other entry has, with the execution that it keeps alive. */
    private static final int VALUE_BYTES = 96;

    private static final int WEAK_KEY_BYTES = 32;

    private static final class WeakKey extends WeakReference<Object> {
        WeakKey(Object key) {
            super(key);
        }
    }

    private static class Entry<V> {
        final Object key;
        final V value;
        final @Nullable Entry<V> below;

        Entry(Object key, V value, @Nullable Entry<V> below) {
            this.key = key;
            this.value = value;
            this.below = below;
        }

        boolean has(Object wanted) {
            return key == wanted || (key instanceof WeakKey weak && weak.refersTo(wanted));
        }
    }

    /**
     * An entry whose value is charged to the budget. It is a subclass, since a flag would make every entry a third
     * larger.
     */
    private static final class OwningEntry<V> extends Entry<V> {
        OwningEntry(Object key, V value, @Nullable Entry<V> below) {
            super(key, value, below);
        }
    }

    private final AtomicReferenceArray<@Nullable AtomicReferenceArray<@Nullable Entry<V>>> arrays =
            new AtomicReferenceArray<>(LENGTHS.length);
    private final HeapBudget budget;
    private final Allowance entries;

    IdentityTable(HeapBudget budget) {
        this(budget, new Allowance(budget));
        arrays.set(0, new AtomicReferenceArray<>(LENGTHS[0]));
    }

    private IdentityTable(HeapBudget budget, Allowance entries) {
        this.budget = budget;
        this.entries = entries;
    }

    /** A table that most hosts never need. Even its first array is added with the first key. */
    static <V> IdentityTable<V> rarelyUsed(HeapBudget budget) {
        return new IdentityTable<>(budget, new Allowance(budget));
    }

    /** Returns false if there is no room. {@code ownsValue} says that nothing else keeps the value alive. */
    boolean put(Object key, V value, boolean ownsValue) {
        return put(key, entry(key, value, ownsValue, null));
    }

    /** The same, without keeping the key alive. The value must not refer to it. */
    boolean putWeakly(Object key, V value, boolean ownsValue) {
        return put(key, entry(new WeakKey(key), value, ownsValue, null));
    }

    private boolean put(Object key, Entry<V> entry) {
        if (!entries.reserve(bytesOf(entry))) {
            return false;
        }
        boolean placed = false;
        try {
            int hash = hash(key);
            for (int level = 0; level < LENGTHS.length && !placed; level++) {
                AtomicReferenceArray<@Nullable Entry<V>> slots = arrayAt(level);
                placed = slots != null && place(slots, hash, key, entry);
            }
            return placed;
        } finally {
            if (!placed) {
                entries.release(bytesOf(entry));
            }
        }
    }

    private static <V> Entry<V> entry(Object key, V value, boolean ownsValue, @Nullable Entry<V> below) {
        return ownsValue ? new OwningEntry<>(key, value, below) : new Entry<>(key, value, below);
    }

    private static int bytesOf(Entry<?> entry) {
        return ENTRY_BYTES
                + (entry instanceof OwningEntry ? VALUE_BYTES : 0)
                + (entry.key instanceof WeakKey ? WEAK_KEY_BYTES : 0);
    }

    private @Nullable AtomicReferenceArray<@Nullable Entry<V>> arrayAt(int level) {
        long bytes = (long) Integer.BYTES * LENGTHS[level];
        if (arrays.get(level) == null
                && budget.reserve(bytes)
                && !arrays.compareAndSet(level, null, new AtomicReferenceArray<>(LENGTHS[level]))) {
            budget.release(bytes);
        }
        return arrays.get(level);
    }

    private boolean place(AtomicReferenceArray<@Nullable Entry<V>> slots, int hash, Object key, Entry<V> entry) {
        int mask = slots.length() - 1;
        for (int i = 0; i < WINDOW; i++) {
            if (slots.get((hash + i) & mask) == null && slots.compareAndSet((hash + i) & mask, null, entry)) {
                return true;
            }
        }
        for (int i = 0; i < WINDOW; i++) {
            int at = (hash + i) & mask;
            for (Entry<V> top = slots.get(at); top == null || top.has(key); top = slots.get(at)) {
                if (slots.compareAndSet(at, top, entry(entry.key, entry.value, entry instanceof OwningEntry, top))) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Whether it holds more than its first array could. */
    boolean isBusy() {
        return entries.usedBytes() > (long) LENGTHS[0] * ENTRY_BYTES;
    }

    @Nullable
    V take(Object key) {
        return look(key, true, null);
    }

    @Nullable
    V find(Object key) {
        return look(key, false, null);
    }

    /** Gives the key another value in the same room, or with null removes it. */
    void replace(Object key, @Nullable V value) {
        look(key, true, value);
    }

    private @Nullable V look(Object key, boolean change, @Nullable V replacement) {
        if (entries.usedBytes() == 0) {
            return null;
        }
        int hash = hash(key);
        for (int level = 0; level < LENGTHS.length; level++) {
            AtomicReferenceArray<@Nullable Entry<V>> slots = arrays.get(level);
            for (int i = 0; slots != null && i < WINDOW; i++) {
                int at = (hash + i) & (slots.length() - 1);
                for (Entry<V> top = slots.get(at); top != null && top.has(key); top = slots.get(at)) {
                    if (!change || (replacement == null ? remove(slots, at, top) : swap(slots, at, top, replacement))) {
                        return top.value;
                    }
                }
            }
        }
        return null;
    }

    private boolean swap(AtomicReferenceArray<@Nullable Entry<V>> slots, int index, Entry<V> old, V value) {
        return slots.compareAndSet(index, old, entry(old.key, value, old instanceof OwningEntry, old.below));
    }

    void forEach(Consumer<V> action) {
        removeIf(value -> {
            action.accept(value);
            return false;
        });
    }

    void removeIf(Predicate<V> stale) {
        removeIf(stale, value -> {});
    }

    /** Also removes the entries whose weak key has gone, and shows each value that it removes. */
    void removeIf(Predicate<V> stale, Consumer<V> removed) {
        for (int level = 0; level < LENGTHS.length; level++) {
            AtomicReferenceArray<@Nullable Entry<V>> slots = arrays.get(level);
            for (int i = 0; slots != null && i < slots.length() && entries.usedBytes() > 0; i++) {
                Entry<V> entry = slots.getOpaque(i);
                while (entry != null
                        && ((entry.key instanceof WeakKey weak && weak.refersTo(null)) || stale.test(entry.value))
                        && remove(slots, i, entry)) {
                    removed.accept(entry.value);
                    entry = entry.below;
                }
            }
        }
    }

    /** Gives the budget back the room of entries that have gone. For the draining thread. */
    void trim() {
        entries.trim();
    }

    private boolean remove(AtomicReferenceArray<@Nullable Entry<V>> slots, int index, Entry<V> entry) {
        boolean removed = slots.compareAndSet(index, entry, entry.below);
        if (removed) {
            entries.release(bytesOf(entry));
        }
        return removed;
    }

    private static int hash(Object key) {
        return key instanceof Thread thread ? (int) Carrier.idOf(thread) : System.identityHashCode(key);
    }
}
