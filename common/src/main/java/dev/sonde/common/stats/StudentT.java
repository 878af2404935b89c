package dev.sonde.common.stats;

import org.hipparchus.distribution.continuous.TDistribution;

/** Student's t distribution: the p-values and critical values of every t-test and interval in Sonde. */
public final class StudentT {
    private StudentT() {}

    /** The chance of a statistic above {@code t}. */
    public static double oneSidedP(double t, double degrees) {
        return new TDistribution(degrees).cumulativeProbability(-t);
    }

    /** The chance of a statistic that is further from zero than {@code t}. */
    public static double twoSidedP(double t, double degrees) {
        return 2 * oneSidedP(Math.abs(t), degrees);
    }

    /** The t whose two-sided p-value is the one given. */
    public static double critical(double twoSidedP, double degrees) {
        return -quantile(twoSidedP / 2, degrees);
    }

    /** The t below which the given fraction of the distribution lies. */
    public static double quantile(double fraction, double degrees) {
        return new TDistribution(degrees).inverseCumulativeProbability(fraction);
    }
}
