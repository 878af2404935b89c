package dev.sonde.search.contrast;

import dev.sonde.profile.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/**
 * A method that costs significantly more in slow traces than in fast ones.
 *
 * @param score its projected cost in the trigger, less that on the fast side; a mean over all slow requests would sink
 *     a method for each unrelated request beside its own
 * @param trigger the index of the slow request in which it costs most
 * @param component the slow side's ICA component that it belongs to
 */
record MethodContrast(
        Method method,
        double score,
        double slow,
        double fast,
        int trigger,
        double inTrigger,
        double pValue,
        int component) {
    private static final int MAX_METHODS = 1000;

    /** Nearly all, so that a slow request is not lost beside one that is fifty times slower. */
    private static final double VARIANCE_FOR_COSTS = 0.9999;

    /** Less, since a component that holds only sampling noise would give each method a group of its own. */
    private static final double VARIANCE_FOR_GROUPS = 0.98;

    private static final int IDLE_METHODS = 200;

    /**
     * Ranks methods, worst first. Each trace is a row of costs by method, and the slow ones come grouped by request:
     * each request is tested on its own, so that unlike slow requests do not blur one another.
     */
    static List<MethodContrast> rank(
            List<List<Map<Method, Double>>> slowByRequest, List<Map<Method, Double>> fast, RandomGenerator random) {
        List<Map<Method, Double>> slow =
                slowByRequest.stream().flatMap(List::stream).toList();
        if (slow.isEmpty() || fast.isEmpty()) {
            return List.of();
        }
        Map<Method, ExcessCost> significant = ExcessCost.significant(slowByRequest, fast);
        if (significant.isEmpty()) {
            return List.of();
        }
        List<Map<Method, Double>> requestMeans =
                slowByRequest.stream().map(MethodContrast::means).toList();
        Map<Method, Double> slowMeans = means(requestMeans);
        Map<Method, Double> fastMeans = means(fast);
        Map<Method, Double> sizes = new TreeMap<>(slowMeans);
        fastMeans.forEach((method, mean) -> sizes.merge(method, mean, Double::sum));
        List<Method> columns = Stream.concat(
                        significant.keySet().stream(),
                        sizes.keySet().stream()
                                .sorted(Comparator.comparingDouble(method -> -sizes.getOrDefault(method, 0.0)))
                                .limit(MAX_METHODS))
                .distinct()
                .toList();
        Projection slowSide = new Projection(matrix(slow, columns), VARIANCE_FOR_COSTS, random);
        Projection fastSide = new Projection(matrix(fast, columns), VARIANCE_FOR_COSTS, random);
        Projection groups = new Projection(shapes(requestMeans, columns), VARIANCE_FOR_GROUPS, random);

        List<MethodContrast> ranked = new ArrayList<>();
        int column = 0;
        for (ExcessCost test : significant.values()) {
            int from = slowByRequest.subList(0, test.request()).stream()
                    .mapToInt(List::size)
                    .sum();
            int until = from + slowByRequest.get(test.request()).size();
            double score = slowSide.cost(column, from, until) - fastSide.cost(column, 0, fast.size());
            if (score > 0) {
                ranked.add(new MethodContrast(
                        test.method(),
                        score,
                        slowMeans.getOrDefault(test.method(), 0.0),
                        fastMeans.getOrDefault(test.method(), 0.0),
                        test.request(),
                        test.mean(),
                        test.pValue(),
                        groups.component(column)));
            }
            column++;
        }
        // Rounded, so that the last bits of arithmetic, which do depend on the seed, cannot order equal methods.
        ranked.sort(Comparator.comparingDouble(contrast -> -(float) contrast.score));
        return ranked;
    }

    /** Of the methods that cost significantly more in one request's traces, that which adds most. */
    static Optional<Method> leading(List<Map<Method, Double>> slow, List<Map<Method, Double>> fast) {
        Map<Method, Double> fastMeans = means(fast);
        return ExcessCost.significant(List.of(slow), fast).values().stream()
                .max(Comparator.comparingDouble(test -> test.mean() - fastMeans.getOrDefault(test.method(), 0.0)))
                .map(ExcessCost::method);
    }

    /** Each slow request's mean costs at unit length: which methods it uses together, however slow it is. */
    private static double[][] shapes(List<Map<Method, Double>> requestMeans, List<Method> columns) {
        double[][] shapes = matrix(requestMeans, columns);
        for (double[] shape : shapes) {
            double length =
                    Math.sqrt(Arrays.stream(shape).map(cost -> cost * cost).sum());
            Arrays.setAll(shape, method -> length == 0 ? 0 : shape[method] / length);
        }
        // ICA centres each row. Methods that cost nothing keep that from tying a few unrelated ones together.
        Arrays.setAll(shapes, row -> Arrays.copyOf(shapes[row], columns.size() + IDLE_METHODS));
        return shapes;
    }

    static Map<Method, Double> means(List<Map<Method, Double>> traces) {
        Map<Method, Double> means = new HashMap<>();
        for (Map<Method, Double> trace : traces) {
            trace.forEach((method, cost) -> means.merge(method, cost, Double::sum));
        }
        means.replaceAll((method, sum) -> sum / traces.size());
        return means;
    }

    static Map<Method, Double> peaks(List<Map<Method, Double>> traces) {
        Map<Method, Double> peaks = new HashMap<>();
        traces.forEach(trace -> trace.forEach((method, cost) -> peaks.merge(method, cost, Math::max)));
        return peaks;
    }

    static double[] column(List<Map<Method, Double>> traces, Method method) {
        return traces.stream()
                .mapToDouble(trace -> trace.getOrDefault(method, 0.0))
                .toArray();
    }

    private static double[][] matrix(List<Map<Method, Double>> traces, List<Method> columns) {
        return traces.stream()
                .map(trace -> columns.stream()
                        .mapToDouble(method -> trace.getOrDefault(method, 0.0))
                        .toArray())
                .toArray(double[][]::new);
    }
}
