package dev.sonde.agent.track;

import dev.sonde.agent.bridge.Probes;
import dev.sonde.agent.budget.HeapBudget;
import dev.sonde.wire.Protocol;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Numbers the methods that are called often. Their counters then fit into one short array for each thread, and a compiled
 * probe knows its place in it. A slot is the index of a method's two counters there.
 */
final class HotMethods {
    /** The bridge keeps a method's number in 16 bits. */
    private static final int MAX_SLOTS = 2 * Character.MAX_VALUE;

    final int firstSlot = Probes.firstFreeSlot();

    private final HeapBudget budget;
    private final AtomicBoolean assigning = new AtomicBoolean();
    private final AtomicBoolean lackedRoom = new AtomicBoolean();
    private volatile long[] methods = new long[0];
    private volatile int endSlot = firstSlot;

    HotMethods(HeapBudget budget) {
        this.budget = budget;
    }

    /** Above every slot that has been given. */
    int endSlot() {
        return endSlot;
    }

    long methodAt(int slot) {
        return methods[(slot - firstSlot) / 2];
    }

    /** Reserves room for what only makes counting faster. The last quarter is for pages, without which counts are lost. */
    boolean reserveSpare(HeapBudget from, long bytes) {
        boolean reserved = bytes == 0 || (4 * (from.freeBytes() - bytes) >= from.limitBytes() && from.reserve(bytes));
        if (!reserved && !lackedRoom.get()) {
            lackedRoom.set(true);
        }
        return reserved;
    }

    /** Whether room was refused since the last call. */
    boolean takeLackedRoom() {
        return lackedRoom.getAndSet(false);
    }

    /** Does nothing if there is no room, or while another thread assigns one: a probe must not wait. */
    void assign(int page, int size, int index) {
        if (endSlot < MAX_SLOTS && assigning.compareAndSet(false, true)) {
            try {
                int bytes = Probes.bytesToAssign(page, size);
                if (bytes >= 0 && Probes.slot(page, size, index) == Probes.NO_SLOT) {
                    add(page, size, index, bytes);
                }
            } finally {
                assigning.set(false);
            }
        }
    }

    private void add(int page, int size, int index, int bytes) {
        int slot = endSlot;
        int number = (slot - firstSlot) / 2;
        int more = number < methods.length ? 0 : 16 + number / 2;
        if (reserveSpare(budget, bytes + (long) Long.BYTES * more)) {
            long[] known = more == 0 ? methods : Arrays.copyOf(methods, number + more);
            known[number] = Protocol.methodId(page, index / 2);
            methods = known;
            // Readers must know the slot before any probe can count on it.
            endSlot = slot + 2;
            Probes.assign(page, size, index, slot);
        }
    }
}
