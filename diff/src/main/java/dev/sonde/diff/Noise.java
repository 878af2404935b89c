package dev.sonde.diff;

import java.util.List;
import java.util.function.DoublePredicate;
import org.hipparchus.special.Gamma;
import org.hipparchus.stat.StatUtils;

/**
 * How much more a method's samples vary between replicates than sampling alone explains. A few runs say little about
 * one method, so its own scatter is averaged with a trend fitted over all methods (empirical Bayes).
 *
 * @param squaredVariation the typical method's squared coefficient of variation between replicates
 * @param priorDegrees how many degrees of freedom the trend is worth: many if the methods agree with it
 */
record Noise(double squaredVariation, double priorDegrees) {
    /** Degrees of freedom of a variance that is taken as known. */
    static final double KNOWN = 1000;

    private static final double MIN_PRIOR_DEGREES = 4;
    private static final double MAX_PRIOR_DEGREES = 30;
    private static final int METHODS_FOR_A_TREND = 8;

    /** @param factor variance as a multiple of the sampling variance, never below 1 */
    record Dispersion(double factor, double degrees) {}

    /** Pearson's statistic of a part's share around each side's mean, and its mean binomial variance. */
    private record Scatter(double chiSquare, int degrees, double variance) {
        static Scatter of(ReplicateCounts part, ReplicateCounts rest) {
            int[] bounds = {0, part.split, part.each.length};
            double chiSquare = 0;
            double variance = 0;
            int degrees = 0;
            int used = 0;
            for (int side = 0; side < 2; side++) {
                double inPart = part.sum(bounds[side], bounds[side + 1]);
                double inRest = rest.sum(bounds[side], bounds[side + 1]);
                if (inPart == 0 || inRest == 0) {
                    continue;
                }
                double share = inPart / (inPart + inRest);
                degrees--;
                for (int i = bounds[side]; i < bounds[side + 1]; i++) {
                    double samples = part.each[i] + rest.each[i];
                    if (samples > 0) {
                        double binomial = samples * share * (1 - share);
                        chiSquare += Math.pow(part.each[i] - samples * share, 2) / binomial;
                        variance += binomial;
                        degrees++;
                        used++;
                    }
                }
            }
            return new Scatter(chiSquare, degrees, variance / Math.max(1, used));
        }

        /**
         * The logarithm of the scatter over the trend's, which is zero on average if the trend holds. The floor keeps
         * it finite when the runs are copies of one file.
         */
        double logResidual(double squaredVariation) {
            double half = degrees / 2.0;
            return Math.log(Math.max(0.1, chiSquare / degrees) / (1 + squaredVariation * variance))
                    - (Gamma.digamma(half) - Math.log(half));
        }
    }

    static Noise fit(List<ReplicateCounts> methods, ReplicateCounts total) {
        List<Scatter> scatters = methods.stream()
                .map(method -> Scatter.of(method, total.minus(method)))
                .filter(scatter -> scatter.degrees > 0 && scatter.variance >= 3)
                .toList();
        if (scatters.isEmpty()) {
            return new Noise(0, MIN_PRIOR_DEGREES);
        }
        double variation = least(0, 4, guess -> StatUtils.mean(residuals(scatters, guess)) <= 0);
        if (scatters.size() < METHODS_FOR_A_TREND) {
            return new Noise(variation, MIN_PRIOR_DEGREES);
        }
        double unexplained = StatUtils.variance(residuals(scatters, variation))
                - scatters.stream()
                        .mapToDouble(scatter -> Gamma.trigamma(scatter.degrees / 2.0))
                        .average()
                        .orElseThrow();
        return new Noise(
                variation,
                least(MIN_PRIOR_DEGREES, MAX_PRIOR_DEGREES, degrees -> Gamma.trigamma(degrees / 2) <= unexplained));
    }

    private static double[] residuals(List<Scatter> scatters, double squaredVariation) {
        return scatters.stream()
                .mapToDouble(scatter -> scatter.logResidual(squaredVariation))
                .toArray();
    }

    Dispersion of(ReplicateCounts part, ReplicateCounts rest) {
        if (part.each.length == 2) {
            return new Dispersion(1, KNOWN);
        }
        Scatter scatter = Scatter.of(part, rest);
        double degrees = priorDegrees + scatter.degrees;
        return new Dispersion(
                Math.max(1, (priorDegrees * trend(scatter.variance) + scatter.chiSquare) / degrees), degrees);
    }

    double trend(double binomialVariance) {
        return 1 + squaredVariation * binomialVariance;
    }

    /** Where a condition starts to hold, or {@code high} if it never does. */
    static double least(double low, double high, DoublePredicate holds) {
        for (int step = 0; step < 30; step++) {
            double middle = (low + high) / 2;
            if (holds.test(middle)) {
                high = middle;
            } else {
                low = middle;
            }
        }
        return high;
    }
}
