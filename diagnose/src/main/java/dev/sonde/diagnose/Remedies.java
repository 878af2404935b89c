package dev.sonde.diagnose;

import dev.sonde.common.io.Resources;
import dev.sonde.profile.Stack;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * Chooses a remedy: the table's first row of the kind whose conditions all hold. A condition is a regular expression. It
 * holds if it fits one of the problem's tags, or a method in a good part of its stacks.
 */
public final class Remedies {
    private static final double GOOD_PART = 0.4;

    private record Row(ProblemKind kind, List<Pattern> conditions, String remedy) {}

    private static final List<Row> ROWS = Resources.table(Remedies.class, "remedies.csv").stream()
            .map(row -> new Row(
                    ProblemKind.parse(Objects.requireNonNull(row.get("kind")), "remedies.csv"),
                    Arrays.stream(Objects.requireNonNull(row.get("where")).split(" & ", -1))
                            .filter(condition -> !condition.isEmpty())
                            .map(condition -> Pattern.compile(condition, Pattern.DOTALL))
                            .toList(),
                    Objects.requireNonNull(row.get("remedy"))))
            .toList();

    private Remedies() {}

    /** The tag of a problem that is about this statement or outbound call. */
    public static String tagOf(boolean sql, String text) {
        return (sql ? "statement:" : "call:") + text;
    }

    /** The stacks come with their weights, and may be none. */
    public static String of(ProblemKind kind, Collection<String> tags, Map<Stack, Double> stacks) {
        return ROWS.stream()
                .filter(row -> row.kind == kind
                        && row.conditions.stream().allMatch(condition -> holds(condition, tags, stacks)))
                .findFirst()
                .orElseThrow()
                .remedy;
    }

    private static boolean holds(Pattern condition, Collection<String> tags, Map<Stack, Double> stacks) {
        MethodPattern methods = new MethodPattern(condition);
        double all = 0;
        double fitting = 0;
        for (Map.Entry<Stack, Double> stack : stacks.entrySet()) {
            all += stack.getValue();
            fitting += methods.isIn(stack.getKey()) ? stack.getValue() : 0;
        }
        return fitting > GOOD_PART * all || tags.stream().anyMatch(condition.asMatchPredicate());
    }
}
