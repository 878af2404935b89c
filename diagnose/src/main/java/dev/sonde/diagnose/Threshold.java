package dev.sonde.diagnose;

import dev.sonde.common.io.Resources;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** From which share of a use case's time, and how many milliseconds, something is a problem. The table gives the reasons. */
public record Threshold(double share, double millis) {
    private static final Map<ProblemKind, Threshold> ALL = Resources.table(Threshold.class, "thresholds.csv").stream()
            .collect(Collectors.toUnmodifiableMap(
                    row -> ProblemKind.parse(Objects.requireNonNull(row.get("kind")), "thresholds.csv"),
                    row -> new Threshold(number(row, "share"), number(row, "millis"))));

    private static double number(Map<String, String> row, String column) {
        return Double.parseDouble(Objects.requireNonNull(row.get(column)));
    }

    public static Threshold of(ProblemKind kind) {
        return Objects.requireNonNull(ALL.get(kind));
    }
}
