package dev.sonde.mine.finding;

import dev.sonde.common.io.Resources;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Well-known remedies. They are looked up for a pattern that is found already, and have no part in finding it. */
final class Hints {
    private record Hint(Pattern attribute, String remedy) {}

    private static final List<Hint> ALL = Resources.table(Hints.class, "hints.csv").stream()
            .map(row -> new Hint(Pattern.compile(row.getOrDefault("attribute", "")), row.getOrDefault("remedy", "")))
            .toList();

    private Hints() {}

    static Optional<String> of(List<String> attributes) {
        return ALL.stream()
                .filter(hint -> attributes.stream().anyMatch(hint.attribute.asMatchPredicate()))
                .map(Hint::remedy)
                .findFirst();
    }
}
