package dev.sonde.profile.export;

import java.util.Arrays;

/** A stack as numbers, which makes a small key that is quick to compare. */
final class StackKey {
    private final int[] values;
    private final int hash;

    /** Takes the array over. */
    StackKey(int[] values) {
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
        return other instanceof StackKey ids && Arrays.equals(values, ids.values);
    }

    @Override
    public int hashCode() {
        return hash;
    }
}
