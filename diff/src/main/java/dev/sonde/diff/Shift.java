package dev.sonde.diff;

import dev.sonde.common.stats.StudentT;
import java.util.Arrays;
import org.hipparchus.stat.StatUtils;

/**
 * How far a positive quantity moved between the sides, as a logarithm. Its t-test averages the observed variance with
 * the usual one, since a few replicates say little about it.
 */
record Shift(double shift, double error, double degrees) {
    /** Times vary about this much between runs of the same code. */
    private static final double USUAL_VARIATION = 0.15;

    private static final double PRIOR_DEGREES = 4;

    /** Unless the replicates are runs, the variation between runs is unseen, and is assumed. */
    static Shift of(double[] before, double[] after, boolean replicatesAreRuns) {
        double[] old = Arrays.stream(before).map(Math::log).toArray();
        double[] now = Arrays.stream(after).map(Math::log).toArray();
        double usual = USUAL_VARIATION * USUAL_VARIATION;
        double degrees = PRIOR_DEGREES + old.length + now.length - 2;
        double squares = (old.length - 1) * StatUtils.variance(old) + (now.length - 1) * StatUtils.variance(now);
        double variance = (PRIOR_DEGREES * usual + squares) / degrees;
        double error =
                Math.sqrt(variance * (1.0 / old.length + 1.0 / now.length) + (replicatesAreRuns ? 0 : 2 * usual));
        return new Shift(StatUtils.mean(now) - StatUtils.mean(old), error, degrees);
    }

    /** The same with an error of at least this, such as that of sampling. */
    Shift atLeast(double leastError) {
        return new Shift(shift, Math.max(error, leastError), degrees);
    }

    double pValue() {
        return StudentT.twoSidedP(shift / error, degrees);
    }

    /** The factor by which the 95% interval reaches above and below the ratio. */
    double margin() {
        return Math.exp(StudentT.critical(0.05, degrees) * error);
    }
}
