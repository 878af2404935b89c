package dev.sonde.search.contrast;

import dev.sonde.profile.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * Tests whether slow executions gather among those in which a method costs most, even if only a few of them do. This is
 * the minimum hypergeometric test: Fisher's exact test is made at every level of cost, and the p-value is the exact chance
 * that executions dealt to the two sides at random would do as well at some level. So trying all levels is paid for.
 */
final class HypergeometricRanking {
    /** Two ways to the same probability may differ in the last bits. */
    private static final double ROUNDING = 1 + 1e-9;

    private final int slow;
    private final int all;

    /** The costs above zero of both sides, greatest first. */
    private final double[] costs;

    /** At [n][k], the chance that at least k of the n costliest executions are slow ones. */
    private final double[][] tails;

    /** It takes the costs of both sides together, and so cannot know which side had which. */
    private HypergeometricRanking(DoubleStream costsOfBoth, int slow, int typical) {
        this.slow = slow;
        all = slow + typical;
        costs = descending(costsOfBoth);
        tails = new double[costs.length + 1][];
        double[] chances = {1};
        for (int drawn = 1; drawn <= costs.length; drawn++) {
            chances = drawOne(chances, drawn - 1);
            tails[drawn] = chances.clone();
            for (int k = chances.length - 2; k >= 0; k--) {
                tails[drawn][k] += tails[drawn][k + 1];
            }
        }
    }

    /**
     * The methods that pass, with their p-values. Each is tested on all slow executions, since choosing methods or executions
     * by their samples first would make chance look significant. A method's part of the false discovery rate goes by its
     * greatest cost on either side, so that many brief methods do not drown one long stall.
     */
    static Map<Method, Double> significant(List<Map<Method, Double>> slow, List<Map<Method, Double>> typical) {
        List<Map<Method, Double>> both =
                Stream.concat(slow.stream(), typical.stream()).toList();
        Map<Method, Double> peaks = MethodContrast.peaks(both);
        Map<Method, Double> pValues = new TreeMap<>();
        for (Method method : peaks.keySet()) {
            HypergeometricRanking test = new HypergeometricRanking(
                    Arrays.stream(MethodContrast.column(both, method)), slow.size(), typical.size());
            if (test.leastPValue() <= Significance.FALSE_DISCOVERY_RATE) {
                pValues.put(method, test.pValue(Arrays.stream(MethodContrast.column(slow, method))));
            }
        }
        peaks.keySet().retainAll(pValues.keySet());
        double meanPeak =
                peaks.values().stream().mapToDouble(peak -> peak).average().orElse(0);
        Map<Method, Double> weighted = new TreeMap<>(pValues);
        weighted.replaceAll((method, pValue) -> pValue * meanPeak / peaks.getOrDefault(method, meanPeak));
        double cutoff = Significance.cutoff(weighted.values());
        weighted.values().removeIf(pValue -> pValue > cutoff);
        pValues.keySet().retainAll(weighted.keySet());
        pValues.values().removeIf(pValue -> pValue > Significance.FALSE_DISCOVERY_RATE);
        return pValues;
    }

    private static double[] descending(DoubleStream costs) {
        return costs.filter(cost -> cost > 0)
                .map(cost -> -cost)
                .sorted()
                .map(cost -> -cost)
                .toArray();
    }

    /** What the p-value would be if the slow executions had the greatest costs. */
    private double leastPValue() {
        return pValue(Arrays.stream(costs).limit(slow));
    }

    private double pValue(DoubleStream costsOfSlow) {
        double[] own = descending(costsOfSlow);
        double best = 1;
        for (int drawn = 1, reaching = 0; drawn <= costs.length; drawn++) {
            if (endsLevel(drawn)) {
                while (reaching < own.length && own[reaching] >= costs[drawn - 1]) {
                    reaching++;
                }
                best = Math.min(best, tails[drawn][reaching]);
            }
        }
        return best >= 1 ? 1 : chanceOf(best * ROUNDING);
    }

    /** Draws the executions from the costliest down, and takes out each course of draws once it has done as well. */
    private double chanceOf(double tail) {
        double reached = 0;
        double[] chances = {1};
        for (int drawn = 1; drawn <= costs.length; drawn++) {
            chances = drawOne(chances, drawn - 1);
            for (int k = chances.length - 1; endsLevel(drawn) && k >= 0 && tails[drawn][k] <= tail; k--) {
                reached += chances[k];
                chances[k] = 0;
            }
        }
        return Math.min(1, reached);
    }

    /** Executions of equal cost have no order, so they are judged together. */
    private boolean endsLevel(int drawn) {
        return drawn == costs.length || costs[drawn] < costs[drawn - 1];
    }

    /** From the chance of each number of slow executions among those drawn, the same after one more. */
    private double[] drawOne(double[] chances, int drawn) {
        double[] next = new double[Math.min(slow, drawn + 1) + 1];
        for (int k = 0; k < chances.length; k++) {
            double isSlow = Math.min(1, (double) (slow - k) / (all - drawn));
            next[k] += chances[k] * (1 - isSlow);
            if (k < slow) {
                next[k + 1] += chances[k] * isSlow;
            }
        }
        return next;
    }
}
