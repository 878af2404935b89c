package dev.sonde.diff;

import dev.sonde.common.stats.StudentT;

/** A part of a use case measured against a reference that is taken as unchanged: a quasi-binomial test. */
record ReferenceTest(ReplicateCounts part, ReplicateCounts reference, Noise noise) {
    /** The part's cost before, in units of the reference. */
    double before() {
        return part.before() / Math.max(0.5, reference.before());
    }

    double after() {
        return part.after() / Math.max(0.5, reference.after());
    }

    double change() {
        return after() - before();
    }

    /** The logarithm of the factor by which the part grew. A sample or so on each side keeps it finite. */
    double growth() {
        double sample = 2 / Math.max(1, reference.total());
        return Math.log((after() + sample) / (before() + sample));
    }

    /** The evidence for a change if sampling were the only noise. */
    double deviance() {
        return deviance(part.before(), reference.before(), part.after(), reference.after());
    }

    double t() {
        return Math.sqrt(deviance() / noise.of(part, reference).factor());
    }

    double pValue() {
        return StudentT.twoSidedP(t(), noise.of(part, reference).degrees());
    }

    /** The 95% interval of a cost in units of the reference. */
    record Limits(double low, double high) {}

    Limits limitsBefore() {
        return limits(0, part.split);
    }

    Limits limitsAfter() {
        return limits(part.split, part.each.length);
    }

    /**
     * Wilson's interval, which holds for few samples too. The number of samples is reduced to allow for the noise
     * between replicates.
     */
    private Limits limits(int from, int to) {
        double own = part.sum(from, to);
        double samples = own + Math.max(0.5, reference.sum(from, to));
        double share = own / samples;
        Noise.Dispersion dispersion = noise.of(part, reference);
        // Variation between runs grows with the samples, so most of it is on the side where the part is large.
        double variance = samples * share * (1 - share) / (to - from);
        double factor = 1 + (dispersion.factor() - 1) * variance / Math.max(Double.MIN_NORMAL, meanVariance());
        double spread = Math.pow(StudentT.critical(0.05, dispersion.degrees()), 2) * factor / samples;
        double middle = (share + spread / 2) / (1 + spread);
        double reach = Math.sqrt(spread * share * (1 - share) + spread * spread / 4) / (1 + spread);
        double low = Math.max(0, middle - reach);
        double high = middle + reach;
        return new Limits(low / (1 - low), high / (1 - high));
    }

    /** The binomial variance of the part's samples in a replicate, over both sides. */
    private double meanVariance() {
        return (variance(part.before(), reference.before()) + variance(part.after(), reference.after()))
                / part.each.length;
    }

    private static double variance(double part, double reference) {
        return part * Math.max(0.5, reference) / (part + Math.max(0.5, reference));
    }

    /** The likelihood-ratio statistic of a two-by-two table. */
    static double deviance(double partBefore, double restBefore, double partAfter, double restAfter) {
        double cells = entropy(partBefore) + entropy(restBefore) + entropy(partAfter) + entropy(restAfter);
        double margins = entropy(partBefore + restBefore)
                + entropy(partAfter + restAfter)
                + entropy(partBefore + partAfter)
                + entropy(restBefore + restAfter);
        return Math.max(0, 2 * (cells - margins + entropy(partBefore + restBefore + partAfter + restAfter)));
    }

    private static double entropy(double count) {
        return count > 0 ? count * Math.log(count) : 0;
    }
}
