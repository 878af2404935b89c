package dev.sonde.search.contrast;

import dev.sonde.common.stats.Quantiles;
import dev.sonde.profile.Execution;
import dev.sonde.profile.Method;
import dev.sonde.profile.Operations;
import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.Sample;
import dev.sonde.profile.scope.CodeScope;
import dev.sonde.profile.scope.OwnCost;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.TreeMap;
import org.HdrHistogram.Histogram;

/** Contrasts the slow executions that a recording kept with its typical ones. */
public final class Tails implements ProfileSink {
    /** On each side, for each use case. */
    private static final int MOST_KEPT = 400;

    private static final int LEAST_SLOW = 5;
    private static final double SLOW_TIMES_MEDIAN = 2;
    private static final Comparator<Execution> BY_LATENCY = Comparator.comparingLong(Execution::latencyNanos);

    private static final class Kept {
        final Histogram latencies = new Histogram(2);
        final PriorityQueue<Execution> slowest = new PriorityQueue<>(BY_LATENCY);
        final List<Execution> typical = new ArrayList<>();
        long drawn;
    }

    private final Map<String, Kept> useCases = new TreeMap<>();
    private final Random random = new Random(1);

    @Override
    public void sample(Sample sample) {}

    @Override
    public void operations(Operations operations) {
        of(operations.useCase()).latencies.add(operations.latencyNanos());
    }

    @Override
    public void execution(Execution execution) {
        Kept kept = of(execution.useCase());
        if (!execution.typical()) {
            kept.slowest.add(execution);
            if (kept.slowest.size() > MOST_KEPT) {
                kept.slowest.remove();
            }
        } else if (kept.drawn++ < MOST_KEPT) {
            kept.typical.add(execution);
        } else {
            long place = random.nextLong(kept.drawn);
            if (place < MOST_KEPT) {
                kept.typical.set((int) place, execution);
            }
        }
    }

    private Kept of(String useCase) {
        return useCases.computeIfAbsent(useCase, absent -> new Kept());
    }

    public boolean hasExecutions() {
        return useCases.values().stream().anyMatch(kept -> !kept.slowest.isEmpty());
    }

    /** The use cases that have a tail, those whose slow executions lose most time first. */
    public List<Tail> contrast(CodeScope scope, Map<String, String> sourceFiles) {
        List<Tail> tails = new ArrayList<>();
        useCases.forEach((name, kept) -> {
            List<Execution> slow = slow(kept);
            long usual = kept.latencies.getValueAtPercentile(75);
            List<Execution> typical = kept.typical.stream()
                    .filter(one -> one.latencyNanos() <= usual)
                    .toList();
            if (!slow.isEmpty() && !typical.isEmpty()) {
                tails.add(new Tail(
                        name,
                        slow.size(),
                        typical.size(),
                        median(slow),
                        median(typical),
                        culprits(slow, typical, scope, sourceFiles)));
            }
        });
        tails.sort(Comparator.comparingDouble(tail -> tail.slow() * (tail.typicalMillis() - tail.slowMillis())));
        return tails;
    }

    /** Those from the 99th percentile on, or else the slowest few; none that is under twice the median. */
    private static List<Execution> slow(Kept kept) {
        double least = SLOW_TIMES_MEDIAN * (double) kept.latencies.getValueAtPercentile(50);
        long p99 = kept.latencies.lowestEquivalentValue(kept.latencies.getValueAtPercentile(99));
        List<Execution> sorted = kept.slowest.stream()
                .filter(one -> one.latencyNanos() >= least)
                .sorted(BY_LATENCY.reversed())
                .toList();
        return sorted.stream()
                .limit(Math.max(
                        LEAST_SLOW,
                        sorted.stream().filter(one -> one.latencyNanos() >= p99).count()))
                .toList();
    }

    private static double median(List<Execution> executions) {
        return Quantiles.median(executions, one -> one.latencyNanos() / 1e6);
    }

    private static List<Tail.Culprit> culprits(
            List<Execution> slow, List<Execution> typical, CodeScope scope, Map<String, String> sourceFiles) {
        List<Map<Method, Double>> slowCosts =
                slow.stream().map(one -> costs(one, scope)).toList();
        List<Map<Method, Double>> typicalCosts =
                typical.stream().map(one -> costs(one, scope)).toList();
        Map<Method, OwnCost> own = new HashMap<>();
        Map<Method, Map<Integer, Long>> lines = new HashMap<>();
        for (Execution execution : slow) {
            execution
                    .stacks()
                    .forEach((stack, nanos) -> scope.blamed(stack).ifPresent(frame -> {
                        own.computeIfAbsent(frame.method(), absent -> new OwnCost())
                                .add(stack, (double) nanos, scope);
                        lines.computeIfAbsent(frame.method(), absent -> new TreeMap<>())
                                .merge(frame.line(), nanos, Long::sum);
                    }));
        }
        Map<Method, Double> slowMeans = MethodContrast.means(slowCosts);
        Map<Method, Double> typicalMeans = MethodContrast.means(typicalCosts);
        return HypergeometricRanking.significant(slowCosts, typicalCosts).entrySet().stream()
                .map(tested -> new Tail.Culprit(
                        tested.getKey().qualifiedName(),
                        slowMeans.getOrDefault(tested.getKey(), 0.0),
                        typicalMeans.getOrDefault(tested.getKey(), 0.0),
                        tested.getValue(),
                        sourceFiles.getOrDefault(tested.getKey().owner(), ""),
                        Collections.max(
                                        lines.getOrDefault(tested.getKey(), Map.of(0, 0L))
                                                .entrySet(),
                                        Map.Entry.comparingByValue())
                                .getKey(),
                        own.getOrDefault(tested.getKey(), new OwnCost()).applicationLine(sourceFiles)))
                .filter(one -> one.slowMillis() > one.typicalMillis())
                .sorted(Comparator.comparingDouble(one -> one.typicalMillis() - one.slowMillis()))
                .toList();
    }

    private static Map<Method, Double> costs(Execution execution, CodeScope scope) {
        Map<Method, Double> millis = new TreeMap<>();
        execution
                .stacks()
                .forEach((stack, nanos) ->
                        scope.blamed(stack).ifPresent(frame -> millis.merge(frame.method(), nanos / 1e6, Double::sum)));
        return millis;
    }
}
