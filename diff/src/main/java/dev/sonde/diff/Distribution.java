package dev.sonde.diff;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Weighted latencies, in steps of 2%. */
public final class Distribution {
    /** A latency's step is its natural logarithm times this, rounded. */
    public static final int STEPS_PER_LOG = 50;

    private final NavigableMap<Long, Double> counts = new TreeMap<>();

    Distribution() {}

    void add(double nanos, double count) {
        counts.merge(Math.round(STEPS_PER_LOG * Math.log(Math.max(1, nanos))), count, Double::sum);
    }

    Distribution addAll(Distribution other) {
        other.counts.forEach((step, count) -> counts.merge(step, count, Double::sum));
        return this;
    }

    double count() {
        return above(0);
    }

    double above(double nanos) {
        return counts.entrySet().stream()
                .filter(step -> nanosOf(step.getKey()) > nanos)
                .mapToDouble(Map.Entry::getValue)
                .sum();
    }

    double mean() {
        return counts.entrySet().stream()
                        .mapToDouble(step -> nanosOf(step.getKey()) * step.getValue())
                        .sum()
                / count();
    }

    double quantile(double fraction) {
        double left = fraction * count();
        for (Map.Entry<Long, Double> step : counts.entrySet()) {
            left -= step.getValue();
            if (left <= 1e-9) {
                return nanosOf(step.getKey());
            }
        }
        return nanosOf(counts.lastKey());
    }

    private static double nanosOf(long step) {
        return Math.exp((double) step / STEPS_PER_LOG);
    }
}
