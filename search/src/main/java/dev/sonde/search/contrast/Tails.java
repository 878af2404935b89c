package dev.sonde.search.contrast;

import dev.sonde.common.stats.Quantiles;
import dev.sonde.profile.CodeScope;
import dev.sonde.profile.Execution;
import dev.sonde.profile.Frame;
import dev.sonde.profile.Method;
import dev.sonde.profile.Operations;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.Sample;
import dev.sonde.profile.Spending;
import dev.sonde.profile.Stack;
import dev.sonde.profile.scope.OwnCost;
import dev.sonde.profile.summary.Breakdown;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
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
        /** Its own, so that the choice does not depend on which other use cases are read. */
        final Random random = new Random(1);

        long drawn;
    }

    private final Map<String, Kept> useCases = new TreeMap<>();
    private final Breakdown breakdown = new Breakdown();

    @Override
    public void sample(Sample sample) {
        breakdown.sample(sample);
    }

    @Override
    public void spending(Spending spending) {
        breakdown.spending(spending);
    }

    @Override
    public void operations(Operations operations) {
        of(operations.useCase()).latencies.add(operations.latencyNanos());
        breakdown.operations(operations);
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
            long place = kept.random.nextLong(kept.drawn);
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

    /** Call it once the profile has been read. A partial use case's latency is unknown, and so is its tail. */
    public void finish(ProfileInfo info) {
        useCases.keySet().removeAll(info.partialUseCases());
        breakdown.finish(info);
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
                List<Tail.Culprit> culprits = culprits(slow, typical, scope, sourceFiles);
                tails.add(new Tail(
                        name,
                        slow.size(),
                        typical.size(),
                        median(slow),
                        median(typical),
                        culprits,
                        unexplainedMillis(slow, typical, culprits),
                        time(name, slow, typical).orElse(null),
                        traces(slow)));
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
        long inTail = sorted.stream().filter(one -> one.latencyNanos() >= p99).count();
        return sorted.stream().limit(Math.max(LEAST_SLOW, inTail)).toList();
    }

    private static double unexplainedMillis(
            List<Execution> slow, List<Execution> typical, List<Tail.Culprit> culprits) {
        double named = culprits.stream()
                .mapToDouble(one -> one.slowMillis() - one.typicalMillis())
                .sum();
        return Math.max(0, mean(slow) - mean(typical) - named);
    }

    private Optional<Tail.Time> time(String useCase, List<Execution> slow, List<Execution> typical) {
        return breakdown
                .timeOf(useCase, slow)
                .flatMap(ofSlow ->
                        breakdown.timeOf(useCase, typical).map(ofTypical -> new Tail.Time(ofSlow, ofTypical)));
    }

    private static List<Tail.Trace> traces(List<Execution> slow) {
        return slow.stream()
                .filter(one -> !one.traceId().isEmpty())
                .map(one -> new Tail.Trace(one.traceId(), one.startNanos() / 1e9, one.latencyNanos() / 1e6))
                .toList();
    }

    private static double mean(List<Execution> executions) {
        return executions.stream()
                .mapToDouble(one -> one.latencyNanos() / 1e6)
                .average()
                .orElseThrow();
    }

    private static double median(List<Execution> executions) {
        return Quantiles.median(executions, one -> one.latencyNanos() / 1e6);
    }

    /**
     * The test is made on the application's methods, each with the libraries that it calls: a tail has too few samples
     * to show a cost that is spread over a library's many methods.
     */
    private static List<Tail.Culprit> culprits(
            List<Execution> slow, List<Execution> typical, CodeScope scope, Map<String, String> sourceFiles) {
        Function<Stack, Optional<Frame>> tested = stack -> scope.applicationFrame(stack)
                .filter(frame -> scope.includes(frame.method()))
                .or(() -> scope.blamed(stack));
        List<Tail.Culprit> culprits = new ArrayList<>();
        Map<Method, Double> pValues = HypergeometricRanking.significant(costs(slow, tested), costs(typical, tested));
        pValues.forEach((method, pValue) -> {
            Function<Stack, Optional<Frame>> whole =
                    stack -> tested.apply(stack).filter(frame -> frame.method().equals(method));
            Function<Stack, Optional<Frame>> blamed =
                    stack -> whole.apply(stack).flatMap(frame -> scope.blamed(stack));
            Map<Method, Double> excess = new TreeMap<>(MethodContrast.means(costs(slow, blamed)));
            MethodContrast.means(costs(typical, blamed)).forEach((one, mean) -> excess.merge(one, -mean, Double::sum));
            double all =
                    excess.values().stream().mapToDouble(Double::doubleValue).sum();
            if (all > 0) {
                // Where one method of a library is blamed for most of the difference, it is the one to name.
                Map.Entry<Method, Double> most = Collections.max(excess.entrySet(), Map.Entry.comparingByValue());
                Method named = most.getValue() > all / 2 ? most.getKey() : method;
                Function<Stack, Optional<Frame>> frames = named.equals(method)
                        ? whole
                        : stack -> blamed.apply(stack)
                                .filter(frame -> frame.method().equals(named));
                OwnCost own = new OwnCost();
                Map<Integer, Long> lines = new TreeMap<>(Map.of(0, 0L));
                slow.forEach(execution -> execution
                        .stacks()
                        .forEach((stack, nanos) -> frames.apply(stack).ifPresent(frame -> {
                            own.add(stack, (double) nanos, scope);
                            lines.merge(frame.line(), nanos, Long::sum);
                        })));
                culprits.add(new Tail.Culprit(
                        named.qualifiedName(),
                        MethodContrast.means(costs(slow, frames)).getOrDefault(named, 0.0),
                        MethodContrast.means(costs(typical, frames)).getOrDefault(named, 0.0),
                        pValue,
                        sourceFiles.getOrDefault(named.owner(), ""),
                        Collections.max(lines.entrySet(), Map.Entry.comparingByValue())
                                .getKey(),
                        own.applicationLine(sourceFiles)));
            }
        });
        culprits.sort(Comparator.comparingDouble(one -> one.typicalMillis() - one.slowMillis()));
        return culprits;
    }

    /** For each execution, the milliseconds of the methods that its stacks are charged to. */
    private static List<Map<Method, Double>> costs(
            List<Execution> executions, Function<Stack, Optional<Frame>> charged) {
        List<Map<Method, Double>> costs = new ArrayList<>();
        for (Execution execution : executions) {
            Map<Method, Double> millis = new TreeMap<>();
            execution
                    .stacks()
                    .forEach((stack, nanos) -> charged.apply(stack)
                            .ifPresent(frame -> millis.merge(frame.method(), nanos / 1e6, Double::sum)));
            costs.add(millis);
        }
        return costs;
    }
}
