package dev.sonde.search.contrast;

import dev.sonde.profile.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * The test of whether one method costs more in one slow request than in the fast ones.
 *
 * @param request the index of the slow request
 * @param mean the method's cost in it
 * @param pValue 1 if the method adds too little to matter
 */
record ExcessCost(Method method, int request, double mean, double pValue) {
    /** A method must explain this share of what a slow request costs beyond a fast one. */
    private static final double LEAST_SHARE = 0.02;

    /**
     * The methods that pass, each with the request in which it costs most. False discoveries are counted by method, as
     * the result lists them, so that a true cause of many requests does not lower the bar for the others.
     */
    static Map<Method, ExcessCost> significant(
            List<List<Map<Method, Double>>> slowByRequest, List<Map<Method, Double>> fast) {
        Map<Method, List<ExcessCost>> tests = tests(slowByRequest, fast);
        Map<Method, Double> pValues = new HashMap<>();
        tests.forEach((method, own) ->
                pValues.put(method, Significance.ofAny(own.stream().mapToDouble(ExcessCost::pValue))));
        double cutoff = Significance.cutoff(pValues.values());
        Map<Method, ExcessCost> best = new TreeMap<>();
        tests.forEach((method, own) -> own.stream()
                .filter(test -> test.pValue <= cutoff && pValues.getOrDefault(method, 1.0) <= cutoff)
                .max(Comparator.comparingDouble(ExcessCost::mean))
                .ifPresent(test -> best.put(method, test)));
        return best;
    }

    private static Map<Method, List<ExcessCost>> tests(
            List<List<Map<Method, Double>>> slowByRequest, List<Map<Method, Double>> fast) {
        Map<Method, Double> fastMeans = MethodContrast.means(fast);
        Map<Method, Double> fastPeaks = MethodContrast.peaks(fast);
        Map<Method, List<ExcessCost>> tests = new HashMap<>();
        for (int request = 0; request < slowByRequest.size(); request++) {
            List<Map<Method, Double>> traces = slowByRequest.get(request);
            double least = LEAST_SHARE
                    * MethodContrast.means(traces).entrySet().stream()
                            .mapToDouble(one -> Math.max(0, one.getValue() - fastMeans.getOrDefault(one.getKey(), 0.0)))
                            .sum();
            Map<Method, Double> peaks = MethodContrast.peaks(
                    Stream.concat(Stream.of(fastPeaks), traces.stream()).toList());
            peaks.values().removeIf(peak -> peak <= least);
            for (Method method : peaks.keySet()) {
                double[] own = MethodContrast.column(traces, method);
                double[] others = MethodContrast.column(fast, method);
                if (couldPass(own, others, least)) {
                    tests.computeIfAbsent(method, absent -> new ArrayList<>())
                            .add(new ExcessCost(method, request, mean(own), pValue(own, others, least)));
                }
            }
        }
        return tests;
    }

    /**
     * Whether a method would pass if the slow traces had its greatest costs. The answer does not depend on which side
     * really has them, so leaving the others out of the count of tests favours no false discovery.
     */
    private static boolean couldPass(double[] slow, double[] fast, double least) {
        double[] both = DoubleStream.concat(Arrays.stream(slow), Arrays.stream(fast))
                .sorted()
                .toArray();
        return pValue(Arrays.copyOfRange(both, fast.length, both.length), Arrays.copyOf(both, fast.length), least)
                <= Significance.FALSE_DISCOVERY_RATE;
    }

    private static double pValue(double[] slow, double[] fast, double least) {
        return mean(slow) - mean(fast) > least ? Significance.pValue(slow, fast) : 1;
    }

    private static double mean(double[] costs) {
        return Arrays.stream(costs).sum() / costs.length;
    }
}
