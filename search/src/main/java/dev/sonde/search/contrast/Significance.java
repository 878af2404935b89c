package dev.sonde.search.contrast;

import dev.sonde.common.stats.FalseDiscovery;
import java.util.Arrays;
import java.util.Collection;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.hipparchus.distribution.discrete.HypergeometricDistribution;

/** Tests whether a method costs more in one slow request than in the fast ones. */
final class Significance {
    /** The rate that the manual states, for every test that names methods. */
    static final double FALSE_DISCOVERY_RATE = 0.05;

    private Significance() {}

    /** The greatest of the p-values that counts as a discovery, or -1. It needs those of the failed tests too. */
    static double cutoff(Collection<Double> pValues) {
        return FalseDiscovery.cutoff(pValues.stream().mapToDouble(p -> p).toArray(), FALSE_DISCOVERY_RATE);
    }

    /** Simes's p-value for "any of these tests has found something", which allows for their number. */
    static double ofAny(DoubleStream pValues) {
        double[] sorted = pValues.sorted().toArray();
        return IntStream.range(0, sorted.length)
                .mapToDouble(rank -> sorted[rank] * (sorted.length / (rank + 1.0)))
                .min()
                .orElse(1);
    }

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

    static int reaching(double[] costs, double level) {
        return (int) Arrays.stream(costs).filter(cost -> cost >= level).count();
    }
}
