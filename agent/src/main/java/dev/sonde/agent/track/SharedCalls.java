package dev.sonde.agent.track;

import dev.sonde.agent.budget.HeapBudget;
import java.util.Iterator;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Counts calls by use case and method for all threads at once, where a thread has no page of its own. A count costs an
 * atomic operation here, and takes 8 bytes where a page takes 16 for every method of its class.
 */
final class SharedCalls {
    /** A slot holds the use case in 10 bits, the method in 35, and the count in the rest. */
    private static final int COUNT_BITS = 19;

    private static final int METHOD_BITS = 35;
    private static final int OWNER_BITS = Long.SIZE - METHOD_BITS - COUNT_BITS;
    private static final long MAX_COUNT = (1L << COUNT_BITS) - 1;
    private static final int WINDOW = 32;

    /** A queue's node and a boxed number. */
    private static final int FILLED_BYTES = 48;

    private final HeapBudget budget;
    private final AtomicReference<@Nullable AtomicLongArray> table = new AtomicReference<>();
    private final AtomicBoolean allocated = new AtomicBoolean();

    /** Slots that reached the highest count, and began again. */
    private final Queue<Long> filled = new ConcurrentLinkedQueue<>();

    /** The use cases that have a count in the table, so that draining the others need not read it. */
    private final AtomicIntegerArray present = new AtomicIntegerArray(1 << OWNER_BITS);

    SharedCalls(HeapBudget budget) {
        this.budget = budget;
    }

    /** Takes its room, or what is left of it. */
    void allocate() {
        if (!allocated.get() && allocated.compareAndSet(false, true)) {
            long bytes = budget.freeBytes() * 9 / 10;
            if (4 * bytes > budget.limitBytes() && budget.reserve(bytes)) {
                table.set(new AtomicLongArray((int) (bytes / Long.BYTES)));
            } else {
                allocated.set(false);
            }
        }
    }

    /** Returns about how many calls of the method the use case has made in this batch, or 0 if there is no room. */
    long add(long useCase, long method) {
        AtomicLongArray slots = table.get();
        if (slots == null || useCase >= present.length()) {
            return 0;
        }
        long key = (useCase << METHOD_BITS | method) << COUNT_BITS;
        long hash = (key * 0x9E3779B97F4A7C15L) >>> Integer.SIZE;
        int at = (int) ((hash * slots.length()) >>> Integer.SIZE);
        for (int tried = 0; tried < WINDOW; ) {
            long slot = slots.get(at);
            if (slot != 0 && (slot & ~MAX_COUNT) != key) {
                at = at + 1 == slots.length() ? 0 : at + 1;
                tried++;
            } else if ((slot & MAX_COUNT) < MAX_COUNT) {
                if (slots.compareAndSet(at, slot, (slot | key) + 1)) {
                    if (slot == 0) {
                        present.set((int) useCase, 1);
                    }
                    return (slot & MAX_COUNT) + 1;
                }
            } else if (!budget.reserve(FILLED_BYTES)) {
                return 0;
            } else if (slots.compareAndSet(at, slot, key + 1)) {
                filled.add(slot);
                present.set((int) useCase, 1);
                return MAX_COUNT;
            } else {
                budget.release(FILLED_BYTES);
            }
        }
        return 0;
    }

    void drainTo(long useCase, MethodCounters calls) {
        AtomicLongArray slots = table.get();
        if (slots == null || useCase >= present.length() || present.getAndSet((int) useCase, 0) == 0) {
            return;
        }
        for (int i = 0; i < slots.length(); i++) {
            if (isOf(useCase, slots.getOpaque(i))) {
                addTo(calls, slots.getAndSet(i, 0));
            }
        }
        for (Iterator<Long> all = filled.iterator(); all.hasNext(); ) {
            long slot = all.next();
            if (isOf(useCase, slot)) {
                addTo(calls, slot);
                all.remove();
                budget.release(FILLED_BYTES);
            }
        }
    }

    private static boolean isOf(long useCase, long slot) {
        return slot != 0 && slot >>> (METHOD_BITS + COUNT_BITS) == useCase;
    }

    private static void addTo(MethodCounters calls, long slot) {
        calls.add((slot >>> COUNT_BITS) & ((1L << METHOD_BITS) - 1), slot & MAX_COUNT, 0);
    }
}
