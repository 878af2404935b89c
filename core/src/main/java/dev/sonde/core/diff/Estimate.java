package dev.sonde.core.diff;

/** A change with its 95% interval, as fractions of the use case's cost before. */
record Estimate(double change, double low, double high) {
    boolean excludesZero() {
        return low > 0 || high < 0;
    }

    boolean holds(double value) {
        return low <= value && value <= high;
    }

    Estimate times(double factor) {
        return new Estimate(factor * change, factor * low, factor * high);
    }

    /** The same change, with an interval that holds the other's as well. */
    Estimate spanning(Estimate other) {
        return new Estimate(change, Math.min(low, other.low), Math.max(high, other.high));
    }
}
