package dev.sonde.common.stats;

import org.hipparchus.stat.descriptive.DescriptiveStatistics;

/** The mean of a sample with its standard error, its 95% interval, and the t-test of whether it is zero. */
public record SampleMean(double mean, double error, double degrees) {
    /** Needs two values or more. For a paired test, give the differences within the pairs. */
    public static SampleMean of(double... values) {
        DescriptiveStatistics sample = new DescriptiveStatistics(values);
        return new SampleMean(
                sample.getMean(), sample.getStandardDeviation() / Math.sqrt(values.length), values.length - 1);
    }

    public SampleMean withErrorAtLeast(double least) {
        return new SampleMean(mean, Math.max(least, error), degrees);
    }

    public double t() {
        return mean / error;
    }

    public double low() {
        return mean - margin();
    }

    public double high() {
        return mean + margin();
    }

    /** The p-value of the mean being above zero. */
    public double oneSidedP() {
        return StudentT.oneSidedP(t(), degrees);
    }

    /** The p-value of the mean differing from zero. Values that are all the same give 1 if they are zero, or else 0. */
    public double twoSidedP() {
        return mean == 0 ? 1 : error == 0 ? 0 : StudentT.twoSidedP(t(), degrees);
    }

    private double margin() {
        return error * StudentT.quantile(0.975, degrees);
    }
}
