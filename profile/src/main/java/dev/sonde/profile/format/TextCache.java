package dev.sonde.profile.format;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/** Remembers what pieces of text were parsed into, and starts afresh when they add up to a few megabytes. */
final class TextCache<T> {
    private static final int MAX_CHARS = 1 << 24;
    private static final int CHARS_PER_ENTRY = 128;

    private final Function<String, T> parser;
    private final Map<String, T> parsed = new HashMap<>();
    private long chars;

    TextCache(Function<String, T> parser) {
        this.parser = parser;
    }

    T get(String text) {
        T value = parsed.get(text);
        if (value == null) {
            if (chars > MAX_CHARS) {
                parsed.clear();
                chars = 0;
            }
            chars += text.length() + CHARS_PER_ENTRY;
            value = parser.apply(text);
            parsed.put(text, value);
        }
        return value;
    }
}
