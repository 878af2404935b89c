package dev.sonde.search.contrast;

import java.util.Arrays;
import org.hipparchus.distribution.discrete.HypergeometricDistribution;

/** Tests whether a method costs more in one slow request than in the fast ones. */
final class Significance {
    private Significance() {}

    /**
     * An exact quantile test: how many fast traces reach the slow traces' lower quartile? Most methods cost exactly 0 in
     * most traces, and with so many ties and so few slow traces the usual normal approximations are far too sure.
     */
    static double pValue(double[] slow, double[] fast) {
        double[] sorted = slow.clone();
        Arrays.sort(sorted);
        double level = sorted[sorted.length / 4];
        int slowAbove = reaching(slow, level);
        int allAbove = slowAbove + reaching(fast, level);
        return new HypergeometricDistribution(slow.length + fast.length, allAbove, slow.length)
                .upperCumulativeProbability(slowAbove);
    }

    private static int reaching(double[] costs, double level) {
        return (int) Arrays.stream(costs).filter(cost -> cost >= level).count();
    }
}
