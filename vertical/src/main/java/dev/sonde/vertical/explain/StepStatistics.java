package dev.sonde.vertical.explain;

import dev.sonde.common.stats.Quantiles;
import dev.sonde.profile.metric.Series;
import java.util.Arrays;
import java.util.stream.DoubleStream;

/** Statistics that pass over the steps without a value. */
final class StepStatistics {
    private StepStatistics() {}

    /** NaN if there are none. */
    static double quantile(DoubleStream values, double fraction) {
        return Quantiles.of(values.filter(Double::isFinite), fraction).orElse(Double.NaN);
    }

    static double mean(double[] values, int from, int until) {
        return Arrays.stream(values, from, until)
                .filter(Double::isFinite)
                .average()
                .orElse(Double.NaN);
    }

    /** Of the values {@code lag} steps before the given ones. */
    static double mean(Series series, int[] steps, int lag) {
        double sum = 0;
        int count = 0;
        for (int step : steps) {
            double value = series.at(step - lag);
            if (!Double.isNaN(value)) {
                sum += value;
                count++;
            }
        }
        return sum / count;
    }
}
