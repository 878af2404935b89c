package dev.sonde.search.contrast;

import dev.sonde.common.stats.Quantiles;
import dev.sonde.search.rules.Thresholds;
import java.util.List;
import java.util.Optional;

/** Finds the cost from which a request counts as slow. */
final class SlowThreshold {
    private static final double LEAST_RATIO = 2;
    private static final double SURE_RATIO = 10;
    private static final double WIDE_RATIO = 3;

    private SlowThreshold() {}

    /**
     * The widest gap by Otsu's method on the logarithms, but no less than twice a quick request, so that equal requests
     * are never split, and no more than ten times a typical one, so that the worst request does not hide the next.
     * Where nearly all requests are slow, the quick one is itself slow; then a wide gap beneath them decides.
     */
    static double of(List<Double> costs, double resolution) {
        double quick = Quantiles.of(costs, cost -> cost, 0.25);
        double typical = Quantiles.median(costs, cost -> cost);
        double least = LEAST_RATIO * quick + resolution;
        double gap = otsu(costs, resolution);
        double threshold = Math.max(least, Math.min(gap, SURE_RATIO * typical + resolution));
        boolean noneAbove = costs.stream().allMatch(cost -> cost < threshold);
        return noneAbove && isWide(gap, costs, resolution) ? gap : threshold;
    }

    private static boolean isWide(double gap, List<Double> costs, double resolution) {
        Optional<Double> below = costs.stream().filter(cost -> cost < gap).max(Double::compare);
        Optional<Double> above = costs.stream().filter(cost -> cost >= gap).min(Double::compare);
        return below.isPresent() && above.isPresent() && above.get() >= WIDE_RATIO * (below.get() + resolution);
    }

    private static double otsu(List<Double> costs, double resolution) {
        double[] logs = costs.stream()
                .mapToDouble(cost -> Math.log(cost + resolution))
                .sorted()
                .toArray();
        return costs.isEmpty() ? 0 : Math.exp(Thresholds.bestSplit(logs)) - resolution;
    }
}
