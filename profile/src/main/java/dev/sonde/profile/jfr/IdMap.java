package dev.sonde.profile.jfr;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A map from a constant's id, without the two objects that a HashMap would spend on each entry. */
final class IdMap<T> {
    private static final long GOLDEN_RATIO = 0x9e3779b97f4a7c15L;

    /** Open addressing, at most half full. */
    private long[] ids = new long[64];

    private @Nullable Object[] values = new Object[ids.length];
    private int size;

    @SuppressWarnings("unchecked") // Only put stores values.
    @Nullable
    T get(long id) {
        return (T) values[find(id)];
    }

    T getOrDefault(long id, T absent) {
        T value = get(id);
        return value == null ? absent : value;
    }

    /** The id of this value, or -1. */
    long idOf(T value) {
        for (int slot = 0; slot < ids.length; slot++) {
            if (value.equals(values[slot])) {
                return ids[slot];
            }
        }
        return -1;
    }

    void forEach(Consumer<T> action) {
        for (int slot = 0; slot < ids.length; slot++) {
            T value = values[slot] == null ? null : get(ids[slot]);
            if (value != null) {
                action.accept(value);
            }
        }
    }

    void putIfAbsent(long id, T value) {
        int slot = find(id);
        if (values[slot] == null) {
            ids[slot] = id;
            values[slot] = value;
            if (2 * ++size > ids.length) {
                grow();
            }
        }
    }

    private int find(long id) {
        int mask = ids.length - 1;
        int slot = (int) ((id * GOLDEN_RATIO) >>> Long.numberOfLeadingZeros(mask));
        while (values[slot] != null && ids[slot] != id) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private void grow() {
        long[] oldIds = ids;
        @Nullable Object[] oldValues = values;
        ids = new long[2 * oldIds.length];
        values = new Object[ids.length];
        for (int old = 0; old < oldIds.length; old++) {
            if (oldValues[old] != null) {
                int slot = find(oldIds[old]);
                ids[slot] = oldIds[old];
                values[slot] = oldValues[old];
            }
        }
    }
}
