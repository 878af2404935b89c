package dev.sonde.benchmarks.search;

import dev.sonde.profile.CodeScope;
import dev.sonde.profile.Method;
import dev.sonde.record.agent.IncludedCode;
import dev.sonde.search.contrast.Bottlenecks;
import dev.sonde.search.contrast.SlowAndFastTraces;
import dev.sonde.search.contrast.TraceCharges;
import dev.sonde.search.trace.Fitness;
import dev.sonde.search.trace.RequestTrace;
import dev.sonde.search.trial.Observation;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** The ways to order methods from the same traces. */
enum Ranking {
    CONTRAST("ICA contrast"),
    DIFFERENCE("Difference of means"),
    HEAT("Hottest methods");

    final String title;

    Ranking(String title) {
        this.title = title;
    }

    /** As much of the ranking as {@link Ranks} tells apart. */
    List<Method> head(SlowAndFastTraces split, IncludedCode code, long icaSeed) {
        return all(split, code, icaSeed).stream().limit(Ranks.LAST).toList();
    }

    /** Worst first. */
    List<Method> all(SlowAndFastTraces split, IncludedCode code, long icaSeed) {
        return switch (this) {
            case CONTRAST ->
                List.copyOf(
                        new Bottlenecks(split, Fitness.TIME, code).all(icaSeed).keySet());
            case DIFFERENCE -> byDifference(split, code.scope());
            case HEAT -> byHeat(split, code.scope());
        };
    }

    /** By the mean cost in a slow trace less that in a fast one, with no test of significance. */
    private static List<Method> byDifference(SlowAndFastTraces split, CodeScope scope) {
        Function<RequestTrace, Map<Method, Double>> costs =
                trace -> new TraceCharges(trace, Fitness.TIME, scope).costs();
        Map<Method, Double> difference = means(split.slowTraces(), costs);
        means(split.fast(), costs).forEach((method, mean) -> difference.merge(method, -mean, Double::sum));
        return descending(difference);
    }

    /** By own cost in all traces together, as a flat profile would. */
    private static List<Method> byHeat(SlowAndFastTraces split, CodeScope scope) {
        List<Observation> all = Stream.concat(split.slowTraces().stream(), split.fast().stream())
                .toList();
        return descending(means(all, trace -> TraceCharges.ownCosts(trace, Fitness.TIME, scope)));
    }

    private static Map<Method, Double> means(List<Observation> all, Function<RequestTrace, Map<Method, Double>> costs) {
        Map<Method, Double> means = new TreeMap<>();
        all.forEach(one -> costs.apply(one.trace()).forEach((method, cost) -> means.merge(method, cost, Double::sum)));
        means.replaceAll((method, sum) -> sum / all.size());
        return means;
    }

    private static List<Method> descending(Map<Method, Double> scores) {
        return scores.entrySet().stream()
                .sorted(Map.Entry.<Method, Double>comparingByValue().reversed())
                .map(Map.Entry::getKey)
                .toList();
    }
}
