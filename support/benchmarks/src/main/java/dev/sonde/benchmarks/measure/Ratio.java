package dev.sonde.benchmarks.measure;

import dev.sonde.common.stats.SampleMean;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** The geometric mean of the ratios within rounds, with its 95% interval from Student's t. */
public record Ratio(double estimate, double low, double high) {
    /** Needs two rounds or more. */
    public static <T> Ratio of(List<T> numerators, List<T> denominators, ToDoubleFunction<T> measure) {
        SampleMean logs = SampleMean.of(IntStream.range(0, numerators.size())
                .mapToDouble(round -> Math.log(
                        measure.applyAsDouble(numerators.get(round)) / measure.applyAsDouble(denominators.get(round))))
                .toArray());
        return new Ratio(Math.exp(logs.mean()), Math.exp(logs.low()), Math.exp(logs.high()));
    }

    public String describe() {
        return String.format(Locale.ROOT, "%.2f (%.2f to %.2f)", estimate, low, high);
    }
}
