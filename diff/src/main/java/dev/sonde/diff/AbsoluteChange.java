package dev.sonde.diff;

import dev.sonde.common.stats.StudentT;
import java.util.List;

/**
 * The change in the absolute cost of some stacks, per operation where those were counted and else per replicate. It
 * includes the machine's speed. Values are natural logarithms.
 */
record AbsoluteChange(double before, double after, double error, double degrees) {
    /** With one run on each side, the variation of the machine's speed between runs is unknown, so this is assumed. */
    private static final double ASSUMED_SPEED_VARIATION = 0.1;

    private record Side(double level, double squares, double samplingVariance, int replicates) {
        static Side of(ReplicateCounts samples, List<UseCaseReplicate> units, int from, int to, boolean counted) {
            double value = 0;
            double work = 0;
            double sum = 0;
            double squares = 0;
            int used = 0;
            for (int i = from; i < to; i++) {
                UseCaseReplicate unit = units.get(i);
                double done = counted ? unit.operations : 1;
                value += samples.each[i] * unit.sampleValue();
                work += done;
                if (done > 0 && samples.each[i] > 0) {
                    double level = Math.log(samples.each[i] * unit.sampleValue() / done);
                    sum += level;
                    squares += level * level;
                    used++;
                }
            }
            used = Math.max(1, used);
            return new Side(
                    Math.log(Math.max(Double.MIN_NORMAL, value / work)),
                    Math.max(0, squares - sum * sum / used),
                    1 / Math.max(0.5, samples.sum(from, to)),
                    used);
        }
    }

    static AbsoluteChange of(
            ReplicateCounts samples, List<UseCaseReplicate> units, boolean counted, boolean replicatesAreRuns) {
        Side before = Side.of(samples, units, 0, samples.split, counted);
        Side after = Side.of(samples, units, samples.split, units.size(), counted);
        int degrees = before.replicates + after.replicates - 2;
        double variance = Math.max(
                before.samplingVariance + after.samplingVariance,
                (before.squares + after.squares)
                        / Math.max(1, degrees)
                        * (1.0 / before.replicates + 1.0 / after.replicates));
        if (replicatesAreRuns && degrees > 0) {
            return new AbsoluteChange(before.level, after.level, Math.sqrt(variance), degrees);
        }
        double assumed = 2 * Math.pow(ASSUMED_SPEED_VARIATION, 2);
        return new AbsoluteChange(before.level, after.level, Math.sqrt(variance + assumed), Noise.KNOWN);
    }

    double ratio() {
        return Math.exp(after - before);
    }

    ChangeEstimate estimate() {
        return ChangeEstimate.ofRatio(ratio(), margin());
    }

    double pValue() {
        return StudentT.twoSidedP((after - before) / error, degrees);
    }

    /** The factor by which the 95% interval reaches above and below {@link #ratio}. */
    double margin() {
        return Math.exp(StudentT.critical(0.05, degrees) * error);
    }
}
