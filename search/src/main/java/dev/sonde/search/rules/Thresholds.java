package dev.sonde.search.rules;

import java.util.Arrays;
import java.util.stream.DoubleStream;

/** The costs at which to part slow inputs from fast ones, to be tried in turn until one yields a rule. */
public final class Thresholds {
    /** So many of the highest costs may be pauses, and never move a threshold. */
    private static final int PAUSES = 2;

    private Thresholds() {}

    /**
     * First the mean. A few slow inputs leave it amid the noise of the fast ones, so next the best split in two. In a
     * heavy tail only outliers pass either, so last the mean with more of the tail capped.
     */
    static double[] of(double[] sorted) {
        double[] all = capped(sorted, 1);
        return DoubleStream.of(mean(all), bestSplit(all), mean(capped(sorted, 0.95)), mean(capped(sorted, 0.75)))
                .distinct()
                .toArray();
    }

    private static double[] capped(double[] sorted, double quantile) {
        int last = sorted.length - 1;
        double cap = sorted[Math.min(Math.max(last / 2, last - PAUSES), (int) (quantile * last))];
        return Arrays.stream(sorted).map(cost -> Math.min(cost, cap)).toArray();
    }

    private static double mean(double[] sorted) {
        // The mean of equal costs may round to just below them.
        return Math.max(sorted[0], Arrays.stream(sorted).average().orElseThrow());
    }

    /** Otsu's method: the split with the most variance between the two sides, or the mean if all are equal. */
    public static double bestSplit(double[] sorted) {
        double mean = mean(sorted);
        double best = mean;
        double most = 0;
        double deficit = 0;
        for (int below = 1; below < sorted.length; below++) {
            deficit += mean - sorted[below - 1];
            double between = deficit * deficit / below / (sorted.length - below);
            if (between > most) {
                most = between;
                best = (sorted[below - 1] + sorted[below]) / 2;
            }
        }
        return best;
    }
}
