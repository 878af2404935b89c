package dev.sonde.benchmarks.measure;

import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import org.hipparchus.distribution.continuous.TDistribution;
import org.hipparchus.stat.descriptive.DescriptiveStatistics;

/** The geometric mean of the ratios within rounds, with its 95% interval from Student's t. */
public record Ratio(double estimate, double low, double high) {
    /** Needs two rounds or more. */
    public static <T> Ratio of(List<T> numerators, List<T> denominators, ToDoubleFunction<T> measure) {
        DescriptiveStatistics logs = new DescriptiveStatistics();
        for (int round = 0; round < numerators.size(); round++) {
            logs.addValue(Math.log(
                    measure.applyAsDouble(numerators.get(round)) / measure.applyAsDouble(denominators.get(round))));
        }
        double rounds = numerators.size();
        double t = new TDistribution(rounds - 1).inverseCumulativeProbability(0.975);
        double margin = t * logs.getStandardDeviation() / Math.sqrt(rounds);
        double mean = logs.getMean();
        return new Ratio(Math.exp(mean), Math.exp(mean - margin), Math.exp(mean + margin));
    }

    public String describe() {
        return String.format(Locale.ROOT, "%.2f (%.2f to %.2f)", estimate, low, high);
    }
}
