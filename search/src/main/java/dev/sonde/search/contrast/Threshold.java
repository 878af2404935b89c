package dev.sonde.search.contrast;

import dev.sonde.core.stats.Quantiles;
import java.util.List;

/** Finds the cost from which a request counts as slow. */
final class Threshold {
    private static final double LEAST_RATIO = 2;
    private static final double SURE_RATIO = 10;

    private Threshold() {}

    /**
     * The widest gap by Otsu's method on the logarithms, but no less than twice a quick request, so that equal requests
     * are never split, and no more than ten times a typical one, so that the worst request does not hide the next.
     */
    static double of(List<Double> costs, double resolution) {
        double quick = Quantiles.of(costs, cost -> cost, 0.25);
        double typical = Quantiles.median(costs, cost -> cost);
        double least = LEAST_RATIO * quick + resolution;
        return Math.max(least, Math.min(otsu(costs, resolution), SURE_RATIO * typical + resolution));
    }

    private static double otsu(List<Double> costs, double resolution) {
        double[] logs = costs.stream()
                .mapToDouble(cost -> Math.log(cost + resolution))
                .sorted()
                .toArray();
        double total = 0;
        for (double log : logs) {
            total += log;
        }
        double below = 0;
        double bestSpread = 0;
        double best = 0;
        for (int count = 1; count < logs.length; count++) {
            below += logs[count - 1];
            double gap = (total - below) / (logs.length - count) - below / count;
            double spread = gap * gap * count * (logs.length - count);
            if (spread > bestSpread) {
                bestSpread = spread;
                best = Math.exp((logs[count - 1] + logs[count]) / 2) - resolution;
            }
        }
        return best;
    }
}
