package dev.sonde.fleet.query;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.sonde.profile.Event;
import dev.sonde.profile.Statuses;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * How common and how costly one use case is.
 *
 * @param count its executions, which are counted exactly
 * @param share of all executions
 * @param measured the executions for which probes were on
 * @param partial whether too many of its answers were missed, so that its latency and cost for one execution are unknown
 * @param statuses null if none was stored
 */
public record FleetUseCase(
        String useCase,
        long count,
        double share,
        long instances,
        long measured,
        long samples,
        double total,
        @Nullable Double perOperation,
        @JsonUnwrapped Latency latency,
        boolean partial,
        @Nullable Statuses statuses) {
    /** Percentiles of its executions' latency; null if none was stored. */
    public record Latency(
            @Nullable Double p50Millis,
            @Nullable Double p95Millis,
            @Nullable Double p99Millis) {}

    /** The samples of one event in one use case, under its stored name. */
    record Cost(String event, String useCase, long samples, double total) {}

    static List<Cost> costs(SegmentQueries queries) {
        return queries.list(
                "SELECT event, use_case, sum(samples), sum(CAST(amount AS double)) FROM {sample_sums}"
                        + SegmentQueries.IN_SCOPE + "GROUP BY 1, 2",
                row -> new Cost(row.getString(1), row.getString(2), row.getLong(3), row.getDouble(4)));
    }

    /** Those that the costs are of, with the default first. */
    static List<Event> events(List<Cost> costs) {
        return FleetEvents.among(costs.stream().map(Cost::event).toList());
    }

    /** The most common first. */
    static List<FleetUseCase> of(SegmentQueries queries, List<Cost> costs, Event event, FleetOutcomes outcomes) {
        Map<String, Histogram> latencies = latencies(queries);
        latencies.keySet().removeAll(outcomes.partial());
        Map<String, long[]> sums = new TreeMap<>();
        IdNames names = queries.names();
        queries.each(
                "SELECT use_case, sum(executions), count(DISTINCT instance), sum(measured) FROM g WHERE use_case <> '' GROUP BY 1",
                row -> {
                    long[] sum = sums.computeIfAbsent(names.useCase(row.getString(1)), absent -> new long[4]);
                    for (int i = 0; i < 3; i++) {
                        sum[i] += row.getLong(i + 2);
                    }
                });
        Map<String, Double> totals = new HashMap<>();
        for (Cost cost : costs) {
            long[] sum = sums.get(names.useCase(cost.useCase));
            if (sum != null && cost.event.equals(event.name())) {
                sum[3] += cost.samples;
                totals.merge(names.useCase(cost.useCase), cost.total, Double::sum);
            }
        }
        double all = Math.max(
                1, sums.values().stream().mapToDouble(sum -> (double) sum[0]).sum());
        List<FleetUseCase> useCases = new ArrayList<>();
        sums.forEach((name, sum) -> useCases.add(new FleetUseCase(
                name,
                sum[0],
                (double) sum[0] / all,
                sum[1],
                sum[2],
                sum[3],
                totals.getOrDefault(name, 0.0),
                sum[0] == 0 || outcomes.partial().contains(name)
                        ? null
                        : totals.getOrDefault(name, 0.0) / (double) sum[0],
                new Latency(
                        millis(latencies.get(name), 50),
                        millis(latencies.get(name), 95),
                        millis(latencies.get(name), 99)),
                outcomes.partial().contains(name),
                outcomes.statuses().get(name))));
        useCases.sort(Comparator.comparingLong(FleetUseCase::count).reversed());
        return useCases;
    }

    static Map<String, Histogram> latencies(SegmentQueries queries) {
        Map<String, Histogram> latencies = new TreeMap<>();
        IdNames names = queries.names();
        queries.each(
                "SELECT use_case, nanos, sum(f.executions) FROM {latency_sums}" + SegmentQueries.IN_SCOPE
                        + "GROUP BY 1, 2",
                row -> latencies
                        .computeIfAbsent(names.useCase(row.getString(1)), absent -> new Histogram(2))
                        .recordValueWithCount(row.getLong(2), row.getLong(3)));
        return latencies;
    }

    private static @Nullable Double millis(@Nullable Histogram nanos, double percentile) {
        return nanos == null ? null : (double) nanos.getValueAtPercentile(percentile) / 1e6;
    }
}
