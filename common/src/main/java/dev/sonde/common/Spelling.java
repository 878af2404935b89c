package dev.sonde.common;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.function.ToLongFunction;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Suggests what a mistyped name was meant to be. */
public final class Spelling {
    private static final int LONGEST = 200;

    private Spelling() {}

    /** A sentence with a space before it, or nothing if no name is near. */
    public static String suggestion(String typed, Collection<String> names) {
        String plain = typed.substring(0, Math.min(LONGEST, typed.length())).toLowerCase(Locale.ROOT);
        ToLongFunction<String> distance = name -> {
            String other = name.toLowerCase(Locale.ROOT);
            int edits = LevenshteinDistance.getDefaultInstance().apply(plain, other);
            return plain.length() >= 3 && other.contains(plain) ? Math.min(2, edits) : edits;
        };
        return names.stream()
                .filter(name -> distance.applyAsLong(name) <= Math.max(2, plain.length() / 3))
                .min(Comparator.comparingLong(distance))
                .map(name -> " Did you mean " + name + "?")
                .orElse("");
    }
}
