package dev.sonde.profile.jfr;

import java.util.Arrays;

/** Numbers the distinct frames of a chunk. Its stacks repeat a few thousand frames millions of times. */
final class FrameTable {
    private static final long GOLDEN_RATIO = 0x9e3779b97f4a7c15L;
    private static final int BCI_SHIFT = 8;
    private static final int LINE_SHIFT = 32;

    /** The method and the place of each frame, side by side. */
    private long[] keys = new long[1 << 10];

    /** Open addressing, at most half full. A slot holds a frame's number plus one. */
    private int[] slots = new int[keys.length];

    private int size;

    int number(long method, int line, int bci, long type) {
        long place = (long) line << LINE_SHIFT | (bci & 0xffffffL) << BCI_SHIFT | (type & 0xff);
        int slot = find(method, place);
        if (slots[slot] != 0) {
            return slots[slot] - 1;
        }
        keys[2 * size] = method;
        keys[2 * size + 1] = place;
        slots[slot] = ++size;
        if (2 * size == keys.length) {
            grow();
        }
        return size - 1;
    }

    private int find(long method, long place) {
        int mask = slots.length - 1;
        int slot = (int) (((method * GOLDEN_RATIO + place) * GOLDEN_RATIO) >>> Long.numberOfLeadingZeros(mask));
        while (slots[slot] != 0 && (keys[2 * slots[slot] - 2] != method || keys[2 * slots[slot] - 1] != place)) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private void grow() {
        keys = Arrays.copyOf(keys, 2 * keys.length);
        slots = new int[keys.length];
        for (int frame = 0; frame < size; frame++) {
            slots[find(keys[2 * frame], keys[2 * frame + 1])] = frame + 1;
        }
    }

    int size() {
        return size;
    }

    long method(int frame) {
        return keys[2 * frame];
    }

    int line(int frame) {
        return (int) (keys[2 * frame + 1] >>> LINE_SHIFT);
    }

    int bci(int frame) {
        return (int) keys[2 * frame + 1] >>> BCI_SHIFT;
    }

    long type(int frame) {
        return keys[2 * frame + 1] & 0xff;
    }
}
