package dev.sonde.profile;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * How many requests had each class of status. As JSON it is an object from {@code 2xx} and so on to the count.
 *
 * @param counts at index 0 the requests whose connection closed before the answer, and then 1xx to 5xx; it may end early
 */
public record Statuses(List<Long> counts) {
    public static final Statuses NONE = new Statuses(List.of());

    /** The most counts. */
    public static final int CLASSES = 6;

    private static final List<String> WORDS = List.of("closed", "1xx", "2xx", "3xx", "4xx", "5xx");

    public Statuses plus(Statuses other) {
        return new Statuses(IntStream.range(0, CLASSES)
                .mapToObj(index -> at(index) + other.at(index))
                .toList());
    }

    private long at(int index) {
        return index < counts.size() ? counts.get(index) : 0;
    }

    public long total() {
        return IntStream.range(0, CLASSES).mapToLong(this::at).sum();
    }

    /** Those that got a 5xx, or no answer before their connection closed. */
    public long broken() {
        return at(0) + at(5);
    }

    /** The broken ones, and those that were refused with a 4xx. */
    public long failed() {
        return broken() + at(4);
    }

    /** The classes that occur. */
    @JsonValue
    public Map<String, Long> byWord() {
        Map<String, Long> named = new TreeMap<>();
        IntStream.range(0, CLASSES)
                .filter(index -> at(index) > 0)
                .forEach(index -> named.put(WORDS.get(index), at(index)));
        return named;
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static Statuses ofWords(Map<String, Long> named) {
        return new Statuses(
                WORDS.stream().map(word -> named.getOrDefault(word, 0L)).toList());
    }
}
