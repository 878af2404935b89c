package dev.sonde.vertical.trace;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a specification measured. A value that could not be had is null, never 0.
 *
 * @param threadSwitch {@code kernel} or {@code slices}, if it has that event
 * @param metrics the computed ones, over the steps of time
 */
public record SpecResult(
        String name,
        @Nullable String threadSwitch,
        List<Table> events,
        List<Table> intervals,
        List<Column> metrics,
        List<Verdict> assertions,
        List<String> warnings) {
    /**
     * An event or an interval.
     *
     * @param unended an interval's starts that found no end
     */
    public record Table(
            String name,
            @Nullable Long count,
            @Nullable Long unended,
            @Nullable String unavailable,
            List<Column> attributes) {}

    /**
     * One attribute or computed metric.
     *
     * @param values how many instances have one
     * @param interpolated how many of those rest on a counter that was not read at that moment
     * @param commonest a string's most frequent values, with their counts
     */
    public record Column(
            String name,
            @Nullable String unavailable,
            long values,
            long interpolated,
            @Nullable Statistics statistics,
            @Nullable Map<String, Long> commonest) {}

    /** Of a number. */
    public record Statistics(double mean, double median, double p99, double max, double sum) {}

    /** {@code outcome} is {@code held}, {@code failed}, or {@code undecided} where its values are missing. */
    public record Verdict(String text, int line, String outcome, String detail) {}

    /** An assertion that cannot be decided has not held. */
    public boolean passes() {
        return assertions.stream().allMatch(verdict -> verdict.outcome.equals("held"));
    }
}
