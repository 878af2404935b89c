package dev.sonde.profile.export;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Numbers distinct values from 0, in the order in which they come. */
public final class Numbering<T> {
    private final Map<T, Integer> numbers = new HashMap<>();
    private final List<T> values = new ArrayList<>();

    public int of(T value) {
        return numbers.computeIfAbsent(value, absent -> {
            values.add(value);
            return values.size() - 1;
        });
    }

    public List<T> values() {
        return values;
    }
}
