package dev.sonde.search.contrast;

import dev.sonde.profile.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.hipparchus.distribution.discrete.BinomialDistribution;

/**
 * Tests each method on the traces of all requests that call it. A method of about one sampling interval, or one that
 * runs only now and then, shows in too few of any one request's traces; the exact calls say which traces to pool.
 */
final class PooledCosts {
    /** A method is tested if samples fell into it in this many traces, since one may be a pause's doing. */
    private static final int SIGHTINGS = 2;

    /** Of a quick request's cost: what a method must add to each caller, and what it must surely exceed. */
    private static final double LEAST_EFFECT = 0.5;

    private static final double NEGLIGIBLE = 0.1;

    /** A request's trace. {@code called} is asked once, since it is large. */
    record Row(Map<Method, Double> costs, Supplier<Set<Method>> called) {}

    /**
     * @param mean its cost in a trace that calls it
     * @param trigger the index of the request in which it was seen most often
     */
    record Pooled(Method method, double mean, int trigger, double pValue) {}

    private static final class MethodCosts {
        final List<Double> costs = new ArrayList<>();
        final Map<Integer, Integer> sightingsByRequest = new TreeMap<>();
        final BitSet callers = new BitSet();
        int calling;

        /** Bridge methods and very large ones have no counter, so nothing says how often they ran unseen. */
        boolean counted;
    }

    private PooledCosts() {}

    /** The methods that at most half of the requests call, and that cost them much beside a {@code quick} request. */
    static List<Pooled> find(List<List<Row>> byRequest, double quick) {
        Map<Method, MethodCosts> byMethod = new TreeMap<>();
        for (int request = 0; request < byRequest.size(); request++) {
            for (Row row : byRequest.get(request)) {
                for (Map.Entry<Method, Double> cost : row.costs.entrySet()) {
                    MethodCosts ofMethod = byMethod.computeIfAbsent(cost.getKey(), method -> new MethodCosts());
                    ofMethod.costs.add(cost.getValue());
                    ofMethod.sightingsByRequest.merge(request, 1, Integer::sum);
                }
            }
        }
        byMethod.values().removeIf(ofMethod -> ofMethod.costs.size() < SIGHTINGS);
        for (int request = 0; request < byRequest.size(); request++) {
            for (Row row : byRequest.get(request)) {
                Set<Method> called = row.called.get();
                for (Map.Entry<Method, MethodCosts> entry : byMethod.entrySet()) {
                    entry.getValue().counted |= called.contains(entry.getKey());
                    if (called.contains(entry.getKey()) || row.costs.containsKey(entry.getKey())) {
                        entry.getValue().calling++;
                        entry.getValue().callers.set(request);
                    }
                }
            }
        }
        List<Pooled> tested = byMethod.entrySet().stream()
                .filter(entry -> entry.getValue().counted)
                .filter(entry -> 2 * entry.getValue().callers.cardinality() <= byRequest.size())
                .map(entry -> test(entry.getKey(), entry.getValue(), NEGLIGIBLE * quick))
                .toList();
        // Those that cost too little still count among the tests that were made.
        Predicate<Pooled> costly = one -> one.mean >= LEAST_EFFECT * quick;
        double cutoff = Significance.cutoff(
                tested.stream().map(one -> costly.test(one) ? one.pValue : 1).toList());
        return tested.stream()
                .filter(costly)
                .filter(one -> one.pValue <= cutoff)
                .toList();
    }

    static double meanCost(List<Row> traces) {
        return traces.stream()
                        .flatMap(row -> row.costs.values().stream())
                        .mapToDouble(cost -> cost)
                        .sum()
                / traces.size();
    }

    /**
     * By Markov's inequality, a method whose mean is negligible reaches a level in at most negligible / level of traces.
     * The sightings that had it tested are no evidence, so the p-value is the chance of so many, given that there were those.
     */
    private static Pooled test(Method method, MethodCosts ofMethod, double negligible) {
        double[] costs =
                ofMethod.costs.stream().mapToDouble(cost -> cost).sorted().toArray();
        double level = costs[costs.length / 4];
        double missing = Math.max(0, 1 - negligible / level);
        BinomialDistribution misses = new BinomialDistribution(ofMethod.calling, missing);
        double pValue = Math.min(
                1,
                misses.cumulativeProbability(ofMethod.calling - Significance.reaching(costs, level))
                        / misses.cumulativeProbability(ofMethod.calling - SIGHTINGS));
        // The greatest cost counts as the next one, since a pause may have made it.
        costs[costs.length - 1] = costs[costs.length - 2];
        int trigger = Collections.max(ofMethod.sightingsByRequest.entrySet(), Map.Entry.comparingByValue())
                .getKey();
        return new Pooled(method, Arrays.stream(costs).sum() / ofMethod.calling, trigger, pValue);
    }
}
