package dev.sonde.vertical.perturb;

import dev.sonde.common.stats.FalseDiscovery;
import dev.sonde.common.stats.SampleMean;
import dev.sonde.profile.Event;
import dev.sonde.profile.metric.Metric;
import dev.sonde.profile.metric.Series;
import dev.sonde.profile.metric.Timeline;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compares pairs of runs, of which one had a specification added to what both measured.
 *
 * @param per {@code operation} or {@code run}: what amounts are divided by
 * @param cost the use cases' latency, or without any the run's duration; null if that was fixed
 * @param shifts of all other metrics that both sides have, the largest significant ones first
 */
public record Perturbation(int pairs, String per, @Nullable Shift cost, List<Shift> shifts) {
    private static final double FALSE_DISCOVERIES = 0.05;
    private static final String DURATION = "duration";

    /** {@code change} and its 95% interval are fractions of {@code without}, and null where that is 0. */
    public record Shift(
            String metric,
            String unit,
            double without,
            double with,
            @Nullable Double change,
            @Nullable Double low,
            @Nullable Double high,
            double p,
            boolean significant) {}

    /** The runs at one index were made one after the other. There must be two pairs or more. */
    public static Perturbation of(List<Timeline> without, List<Timeline> with, boolean fixedLength) {
        List<Timeline> all = Stream.concat(without.stream(), with.stream()).toList();
        boolean perOperation = all.stream().allMatch(run -> total(run, Metric.THROUGHPUT) > 0);
        List<Metric> shared = without.get(0).all().stream()
                .filter(Series::isWhole)
                .map(Series::metric)
                .filter(metric -> !metric.name().startsWith("application.")
                        && all.stream().allMatch(run -> Double.isFinite(valueOf(run, metric, perOperation))))
                .toList();
        Function<Double, List<Shift>> judged = cutoff -> shared.stream()
                .map(metric -> shift(
                        metric.name(), metric.unit(), without, with, run -> valueOf(run, metric, perOperation), cutoff))
                .toList();
        double cutoff = FalseDiscovery.cutoff(
                judged.apply(0.0).stream().mapToDouble(Shift::p).toArray(), FALSE_DISCOVERIES);
        ToDoubleFunction<Timeline> nanos = perOperation
                ? run -> total(run, Metric.TIME) / total(run, Metric.THROUGHPUT)
                : run -> 1e9 * run.seconds(run.size());
        Shift cost = perOperation || !fixedLength
                ? shift(perOperation ? Metric.LATENCY : DURATION, Event.NANOSECONDS, without, with, nanos, 0.05)
                : null;
        List<Shift> shifts = judged.apply(cutoff).stream()
                .filter(shift -> shift.without != 0 || shift.with != 0)
                .sorted(Comparator.comparing(Shift::significant)
                        .thenComparingDouble(shift -> shift.change == null ? Double.MAX_VALUE : Math.abs(shift.change))
                        .reversed())
                .toList();
        return new Perturbation(without.size(), perOperation ? "operation" : "run", cost, shifts);
    }

    private static double total(Timeline run, String metric) {
        return run.find(metric)
                .map(series -> series.stream().filter(Double::isFinite).sum() * run.seconds(1))
                .orElse(Double.NaN);
    }

    private static double valueOf(Timeline run, Metric metric, boolean perOperation) {
        return metric.kind() == Metric.Kind.RATE
                ? total(run, metric.name()) / (perOperation ? total(run, Metric.THROUGHPUT) : 1)
                : run.find(metric.name()).map(Series::mean).orElse(Double.NaN);
    }

    private static Shift shift(
            String metric,
            String unit,
            List<Timeline> without,
            List<Timeline> with,
            ToDoubleFunction<Timeline> value,
            double cutoff) {
        SampleMean difference = SampleMean.of(IntStream.range(0, with.size())
                .mapToDouble(i -> value.applyAsDouble(with.get(i)) - value.applyAsDouble(without.get(i)))
                .toArray());
        double base = without.stream().mapToDouble(value).average().orElseThrow();
        double mean = difference.mean();
        double p = difference.twoSidedP();
        if (base == 0) {
            return new Shift(metric, unit, base, mean, null, null, null, p, p <= cutoff);
        }
        double low = difference.low() / base;
        double high = difference.high() / base;
        return new Shift(metric, unit, base, base + mean, mean / base, low, high, p, p <= cutoff);
    }
}
