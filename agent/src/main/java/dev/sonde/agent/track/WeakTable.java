package dev.sonde.agent.track;

import dev.sonde.agent.budget.HeapBudget;
import java.lang.ref.WeakReference;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Notes a callee beside an object of the host, without keeping it alive or taking a lock. When crowded, it forgets. */
final class WeakTable {
    private static final int WINDOW = 8;

    /** A slot and its entry. */
    private static final int SLOT_BYTES = 36;

    private static final class Entry extends WeakReference<Object> {
        final Callee callee;

        Entry(Object key, Callee callee) {
            super(key);
            this.callee = callee;
        }
    }

    private final AtomicReferenceArray<@Nullable Entry> slots;
    private final int mask;

    /** It takes its room at once, since noting a statement must stay cheap. */
    WeakTable(HeapBudget budget) {
        this.slots = new AtomicReferenceArray<>(
                (int) Long.highestOneBit(Math.max(WINDOW, budget.limitBytes() / SLOT_BYTES)));
        this.mask = slots.length() - 1;
        budget.reserve((long) SLOT_BYTES * slots.length());
    }

    void put(Object key, Callee callee) {
        remove(key);
        int hash = System.identityHashCode(key);
        Entry entry = new Entry(key, callee);
        for (int i = 0; i < WINDOW; i++) {
            Entry old = slots.get((hash + i) & mask);
            if ((old == null || old.refersTo(null)) && slots.compareAndSet((hash + i) & mask, old, entry)) {
                return;
            }
        }
        slots.set((hash + ThreadLocalRandom.current().nextInt(WINDOW)) & mask, entry);
    }

    @Nullable
    Callee get(Object key) {
        return find(key, false);
    }

    void remove(Object key) {
        find(key, true);
    }

    private @Nullable Callee find(Object key, boolean remove) {
        int hash = System.identityHashCode(key);
        for (int i = 0; i < WINDOW; i++) {
            Entry entry = slots.get((hash + i) & mask);
            if (entry != null && entry.refersTo(key)) {
                if (remove) {
                    slots.compareAndSet((hash + i) & mask, entry, null);
                }
                return entry.callee;
            }
        }
        return null;
    }

    /** For the draining thread: drops the entries whose object has gone, and shows the callees of the others. */
    void sweep(Consumer<Callee> inUse) {
        for (int i = 0; i <= mask; i++) {
            Entry entry = slots.getOpaque(i);
            if (entry != null && entry.refersTo(null)) {
                slots.compareAndSet(i, entry, null);
            } else if (entry != null) {
                inUse.accept(entry.callee);
            }
        }
    }
}
