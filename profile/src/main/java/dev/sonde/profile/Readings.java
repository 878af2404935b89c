package dev.sonde.profile;

import java.util.List;

/**
 * One metric in adjoining stretches of time: the amount in each, or the level at its end. A thread or another part has
 * no readings where it would have 0.
 *
 * @param jvm counts the JVMs of a recording from 0
 * @param thread a Java thread's id, or minus the kernel's id of another thread; 0 if it is no thread's
 * @param part the thread's name, or a use case, counter or processor; empty for the whole process
 */
public record Readings(
        int jvm,
        String metric,
        long thread,
        String part,
        long startNanos,
        List<Long> lengthsNanos,
        List<Double> values) {
    public Readings {
        if (lengthsNanos.size() != values.size()) {
            throw new IllegalArgumentException("a length for each value");
        }
    }

    public boolean isWhole() {
        return thread == 0 && part.isEmpty();
    }
}
