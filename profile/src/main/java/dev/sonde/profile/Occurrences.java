package dev.sonde.profile;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Traced events of one kind, as parallel lists.
 *
 * @param kind {@link #SWITCH}, {@link #LOSS}, or one of the other constants followed by a name
 * @param numbers by attribute, with NaN where an event has none
 */
public record Occurrences(
        int jvm,
        String kind,
        List<Long> timesNanos,
        List<Long> threads,
        Map<String, List<Double>> numbers,
        Map<String, List<String>> texts) {
    /** A thread came onto a {@code processor}, or {@code leaves} it. */
    public static final String SWITCH = "switch";

    /** Events or readings of the second before are missing. */
    public static final String LOSS = "loss";

    public static final String PROBE = "probe:";
    public static final String FLIGHT = "jfr:";
    public static final String API = "api:";

    public Occurrences {
        int size = timesNanos.size();
        if (threads.size() != size
                || Stream.concat(numbers.values().stream(), texts.values().stream())
                        .anyMatch(column -> column.size() != size)) {
            throw new IllegalArgumentException("columns of one length");
        }
    }

    /** Gathers events one at a time. */
    public static final class Builder {
        private final List<Long> times = new ArrayList<>();
        private final List<Long> threads = new ArrayList<>();
        private final Map<String, List<Double>> numbers = new TreeMap<>();
        private final Map<String, List<String>> texts = new TreeMap<>();

        public Builder event(long timeNanos, long thread) {
            times.add(timeNanos);
            threads.add(thread);
            return this;
        }

        /** An attribute of the last event. */
        public Builder number(String name, double value) {
            padded(numbers.computeIfAbsent(name, absent -> new ArrayList<>()), times.size() - 1, Double.NaN)
                    .add(value);
            return this;
        }

        public Builder text(String name, String value) {
            padded(texts.computeIfAbsent(name, absent -> new ArrayList<>()), times.size() - 1, "")
                    .add(value);
            return this;
        }

        public Occurrences build(int jvm, String kind) {
            numbers.values().forEach(column -> padded(column, times.size(), Double.NaN));
            texts.values().forEach(column -> padded(column, times.size(), ""));
            return new Occurrences(jvm, kind, times, threads, numbers, texts);
        }

        private static <T> List<T> padded(List<T> column, int size, T absent) {
            while (column.size() < size) {
                column.add(absent);
            }
            return column;
        }
    }
}
