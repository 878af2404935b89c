package dev.sonde.core.export;

import java.util.Arrays;

/** A stack as numbers, which makes a small key that is quick to compare. */
final class Ids {
    private final int[] values;
    private final int hash;

    /** Takes the array over. */
    Ids(int[] values) {
        this.values = values;
        hash = Arrays.hashCode(values);
    }

    int size() {
        return values.length;
    }

    int get(int index) {
        return values[index];
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Ids ids && Arrays.equals(values, ids.values);
    }

    @Override
    public int hashCode() {
        return hash;
    }
}
