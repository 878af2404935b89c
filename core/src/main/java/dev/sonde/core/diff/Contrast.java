package dev.sonde.core.diff;

/** A part of a use case measured against a reference that is taken as unchanged: a quasi-binomial test. */
record Contrast(Counts part, Counts reference, Noise noise) {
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
        return Noise.pValue(t(), noise.of(part, reference).degrees());
    }

    /** Half the width of the 95% interval of {@link #change}. */
    double margin() {
        Noise.Dispersion dispersion = noise.of(part, reference);
        double variance = variance(part.before(), reference.before()) + variance(part.after(), reference.after());
        return Noise.critical(0.05, dispersion.degrees()) * Math.sqrt(dispersion.factor() * variance);
    }

    private static double variance(double part, double reference) {
        double odds = (part + 0.5) / (reference + 0.5);
        return odds * (1 + odds) / (reference + 0.5);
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
