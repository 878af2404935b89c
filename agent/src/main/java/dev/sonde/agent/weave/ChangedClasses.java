package dev.sonde.agent.weave;

import java.util.concurrent.atomic.AtomicLongArray;

/**
 * The names of the classes that have probes, as a Bloom filter of a fixed size. It holds every one of them, and now and
 * then a name that it was not given, whose class is then restored without need.
 */
final class ChangedClasses {
    /** 16 KB. With 10,000 names in it, 2 in 100 others seem to be there. */
    private static final int BITS = 17;

    private final AtomicLongArray words = new AtomicLongArray((1 << BITS) / Long.SIZE);

    void add(String name) {
        set(bit(name, 1));
        set(bit(name, 2));
    }

    boolean mayContain(String name) {
        return isSet(bit(name, 1)) && isSet(bit(name, 2));
    }

    private static int bit(String name, int which) {
        return (int) ((name.hashCode() * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - which * BITS)) & ((1 << BITS) - 1);
    }

    private void set(int bit) {
        for (long word = words.get(bit / Long.SIZE); !isSet(bit); word = words.get(bit / Long.SIZE)) {
            words.compareAndSet(bit / Long.SIZE, word, word | 1L << bit);
        }
    }

    private boolean isSet(int bit) {
        return (words.get(bit / Long.SIZE) & 1L << bit) != 0;
    }
}
