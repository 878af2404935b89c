package dev.sonde.agent.track;

import java.lang.ref.WeakReference;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Notes a text beside an object of the host, without keeping it alive or taking a lock. When crowded, it forgets. */
final class WeakTable {
    private static final int MASK = (1 << 14) - 1;
    private static final int WINDOW = 8;

    private static final class Entry extends WeakReference<Object> {
        final String text;

        Entry(Object key, String text) {
            super(key);
            this.text = text;
        }
    }

    private final AtomicReferenceArray<@Nullable Entry> slots = new AtomicReferenceArray<>(MASK + 1);

    void put(Object key, String text) {
        remove(key);
        int hash = System.identityHashCode(key);
        Entry entry = new Entry(key, text);
        for (int i = 0; i < WINDOW; i++) {
            Entry old = slots.get((hash + i) & MASK);
            if ((old == null || old.refersTo(null)) && slots.compareAndSet((hash + i) & MASK, old, entry)) {
                return;
            }
        }
        slots.set((hash + ThreadLocalRandom.current().nextInt(WINDOW)) & MASK, entry);
    }

    @Nullable
    String get(Object key) {
        return find(key, false);
    }

    void remove(Object key) {
        find(key, true);
    }

    private @Nullable String find(Object key, boolean remove) {
        int hash = System.identityHashCode(key);
        for (int i = 0; i < WINDOW; i++) {
            Entry entry = slots.get((hash + i) & MASK);
            if (entry != null && entry.refersTo(key)) {
                if (remove) {
                    slots.compareAndSet((hash + i) & MASK, entry, null);
                }
                return entry.text;
            }
        }
        return null;
    }
}
