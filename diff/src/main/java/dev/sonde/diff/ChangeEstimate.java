package dev.sonde.diff;

/** A change with its 95% interval, as fractions of the use case's cost before. */
record ChangeEstimate(double change, double low, double high) {
    /** A ratio of after to before, whose interval reaches above and below it by the factor {@code margin}. */
    static ChangeEstimate ofRatio(double ratio, double margin) {
        return new ChangeEstimate(ratio - 1, ratio / margin - 1, ratio * margin - 1);
    }

    DiffFinding.Size asSize(double pValue, double before, double impact) {
        return new DiffFinding.Size(change, low, high, pValue, before, impact);
    }

    /** No part can save more than it cost before. */
    ChangeEstimate savingAtMost(double before) {
        return new ChangeEstimate(change, Math.max(-before, low), high);
    }

    boolean excludesZero() {
        return low > 0 || high < 0;
    }

    boolean holds(double value) {
        return low <= value && value <= high;
    }

    ChangeEstimate times(double factor) {
        return new ChangeEstimate(factor * change, factor * low, factor * high);
    }

    /** The same change, with its interval widened to cover the other's. */
    ChangeEstimate spanning(ChangeEstimate other) {
        return new ChangeEstimate(change, Math.min(low, other.low), Math.max(high, other.high));
    }
}
