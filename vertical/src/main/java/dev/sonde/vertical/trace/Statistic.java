package dev.sonde.vertical.trace;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** The statistics of the language. Quantiles are by nearest rank, so a high one of few values is their maximum. */
final class Statistic {
    private Statistic() {}

    static double[] sorted(DoubleStream values) {
        return values.filter(Double::isFinite).sorted().toArray();
    }

    /** NaN if there are no values. */
    static double of(String function, double[] sorted) {

        if (sorted.length == 0) {
            return Double.NaN;
        }
        return switch (function) {
            case "mean" -> Arrays.stream(sorted).sum() / sorted.length;
            case "sum" -> Arrays.stream(sorted).sum();
            case "min" -> sorted[0];
            case "max" -> sorted[sorted.length - 1];
            case "median" -> of("p50", sorted);
            default ->
                sorted[(int) Math.ceil(Double.parseDouble("0." + function.substring(1)) * sorted.length - 1e-9) - 1];
        };
    }

    /** Each value counts for {@code weight} in the sum. */
    static SpecResult.@Nullable Statistics all(double[] sorted, double weight) {
        return sorted.length == 0
                ? null
                : new SpecResult.Statistics(
                        of("mean", sorted),
                        of("median", sorted),
                        of("p99", sorted),
                        of("max", sorted),
                        weight * of("sum", sorted));
    }
}
