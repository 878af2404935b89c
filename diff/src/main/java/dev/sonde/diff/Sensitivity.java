package dev.sonde.diff;

import dev.sonde.common.stats.StudentT;
import java.util.Arrays;

/** The smallest change that a use case's data would show four times in five. */
final class Sensitivity {
    /** The normal quantile of 80% power. */
    private static final double POWER = 0.84;

    private final UseCaseRuns runs;
    private final double threshold;
    private final double restThreshold;
    private final double typicalShare;

    /** Takes the p-values that a lone finding must reach, in a method and in a whole use case. */
    Sensitivity(UseCaseRuns runs, double threshold, double restThreshold) {
        this.runs = runs;
        this.threshold = threshold;
        this.restThreshold = restThreshold;
        typicalShare = typicalShare(runs.methods);
    }

    /** The share of the method that the median sample is in. Smaller methods show smaller changes. */
    private static double typicalShare(MethodCounts methods) {
        double[] sizes = methods.self.stream()
                .mapToDouble(ReplicateCounts::before)
                .sorted()
                .toArray();
        double left = Arrays.stream(sizes).sum() / 2;
        for (double size : sizes) {
            left -= size;
            if (left <= 0) {
                return size / methods.total.before();
            }
        }
        return 0;
    }

    /** As a fraction of the use case's cost, with {@code times} as many runs; infinite if none would show. */
    double inOneMethod(double times) {
        double before = runs.methods.total.before() * times;
        double after = runs.methods.total.after() * times;
        double replicates = runs.units.size() * times;
        double degrees = runs.units.size() == 2 ? Noise.KNOWN : runs.noise.priorDegrees() + replicates - 2;
        double needed = Math.pow(StudentT.critical(threshold, degrees) + POWER, 2);
        double change = Noise.least(0, Comparison.UNDETECTABLE, guess -> {
            double share = (typicalShare + guess) / (1 + guess);
            double variance = (before * typicalShare * (1 - typicalShare) + after * share * (1 - share)) / replicates;
            double deviance = ReferenceTest.deviance(
                    before * typicalShare, before * (1 - typicalShare), after * share, after * (1 - share));
            return deviance >= needed * runs.noise.trend(variance);
        });
        double least = runs.counted ? Math.min(change, everywhere(times)) : change;
        return least < Comparison.UNDETECTABLE ? least : Double.POSITIVE_INFINITY;
    }

    /** The same for a slowdown of all methods alike, which only the cost per operation shows. */
    double everywhere(double times) {
        AbsoluteChange level = runs.level(runs.methods.total);
        double critical = StudentT.critical(restThreshold, (level.degrees() + 2) * times - 2);
        return Math.expm1((critical + POWER) * level.error() / Math.sqrt(times));
    }
}
