package dev.sonde.vertical.explain;

import dev.sonde.profile.metric.Metric;
import dev.sonde.profile.metric.Series;
import dev.sonde.profile.metric.Timeline;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/** The metric that is to be explained, on a scale on which higher is worse and equal ratios are equal steps. */
final class Symptom {
    private static final Set<String> HIGHER_IS_BETTER = Set.of("throughput", "ipc");
    static final Set<String> OF_EXECUTIONS = Set.of(Metric.LATENCY, Metric.THROUGHPUT, Metric.TIME);
    static final double OPERATIONS_IN_STEP = 4;
    private static final int FEWEST_STEPS = 40;

    final Timeline timeline;
    final Series series;

    /** Use cases' time and executions a second, whatever the metric; NaN without them. */
    final Series time;

    final Series operations;

    /** The executions a second, as they were counted, if the metric is measured on them. */
    final Optional<Series> executions;

    final double[] badness;

    private final boolean isLatency;
    private final int sign;

    Symptom(Timeline fine, String name) {
        isLatency = name.startsWith(Metric.LATENCY);
        String part = name.startsWith("application.") && name.contains(":") ? name.substring(name.indexOf(':')) : "";
        timeline = fine.coarser(isLatency || name.startsWith(Metric.THROUGHPUT) ? stepsToMerge(fine, part) : 1);
        series = timeline.find(name).orElseThrow();
        Series none = series.with(0, step -> Double.NaN);
        time = timeline.find(Metric.TIME + part).orElse(none);
        operations = part.isEmpty()
                ? atUsualMix(timeline.find(Metric.THROUGHPUT).orElse(none))
                : timeline.find(Metric.THROUGHPUT + part).orElse(none);
        executions = timeline.find(Metric.THROUGHPUT + part)
                .filter(counts -> OF_EXECUTIONS.contains(series.metric().name()));
        String plain = series.metric().name().toLowerCase(Locale.ROOT);
        sign = HIGHER_IS_BETTER.contains(plain.substring(plain.lastIndexOf('.') + 1)) ? -1 : 1;
        // Keeps the logarithm of a metric that is often 0 finite, and its small counts from looking like leaps.
        double[] values = series.stream().filter(Double::isFinite).toArray();
        double floor = isLatency
                ? 0
                : Arrays.stream(values).map(Math::abs).average().orElse(0) / (sign < 0 ? 50 : 4)
                        - Math.min(0, Arrays.stream(values).min().orElse(0));
        badness = new double[timeline.size()];
        Arrays.setAll(badness, step -> sign * Math.log(floor + valueAt(step)));
        Arrays.setAll(badness, step -> Double.isFinite(badness[step]) ? badness[step] : Double.NaN);
        if (isLatency) {
            fillStalls();
        }
    }

    /** The mean of a few operations says little, so steps are merged until a typical one holds enough. */
    private static int stepsToMerge(Timeline timeline, String part) {
        double[] rates = timeline.find(Metric.THROUGHPUT + part).stream()
                .flatMapToDouble(Series::stream)
                .dropWhile(rate -> !(rate > 0))
                .filter(Double::isFinite)
                .toArray();
        double inStep = Arrays.stream(rates).average().orElse(0) * timeline.seconds(1);
        return (int) Math.max(
                1, Math.min(Math.ceil(OPERATIONS_IN_STEP / inStep), Math.floorDiv(timeline.size(), FEWEST_STEPS)));
    }

    /** Counts each execution by its use case's usual cost, so that a shift towards a dear use case is no slowdown. */
    private Series atUsualMix(Series all) {
        Map<Series, Double> costs = new LinkedHashMap<>();
        for (Series latency : timeline.all()) {
            if (latency.metric().name().equals(Metric.LATENCY) && !latency.isWhole()) {
                double usual = StepStatistics.quantile(latency.stream(), 0.5);
                timeline.find(Metric.THROUGHPUT + ":" + latency.part())
                        .filter(counts -> usual > 0)
                        .ifPresent(counts -> costs.put(counts, usual));
            }
        }
        if (costs.size() < 2) {
            return all;
        }
        double meanCost = weighted(costs, Series::mean) / all.mean();
        return all.with(timeline.size(), step -> weighted(costs, counts -> counts.at(step)) / meanCost);
    }

    private static double weighted(Map<Series, Double> costs, ToDoubleFunction<Series> executions) {
        return costs.entrySet().stream()
                .mapToDouble(one -> executions.applyAsDouble(one.getKey()) * one.getValue())
                .sum();
    }

    private double valueAt(int step) {
        return isLatency ? time.at(step) / operations.at(step) : series.at(step);
    }

    /** Nothing ends during a stall, and its time is booked to the step after it. The stall's steps get that value too. */
    private void fillStalls() {
        double usual = Math.exp(StepStatistics.quantile(Arrays.stream(badness), 0.5));
        for (int step = badness.length - 1; step > 0; step--) {
            if (!Double.isNaN(badness[step]) && operations.at(step) > 0) {
                double stalledSteps = (time.at(step) - usual * operations.at(step)) / 1e9;
                for (int back = 1; back < stalledSteps + 0.5 && operations.at(step - back) == 0; back++) {
                    badness[step - back] = badness[step];
                }
            }
        }
    }

    boolean isHigherBetter() {
        return sign < 0;
    }

    /** The metric over some steps. For latency, each execution counts once. */
    double over(int[] steps) {
        return isLatency ? latencyOver(steps) : StepStatistics.mean(series, steps, 0);
    }

    double latencyOver(int[] steps) {
        return StepStatistics.mean(time, steps, 0) / StepStatistics.mean(operations, steps, 0);
    }
}
