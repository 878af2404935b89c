package dev.sonde.fleet.server;

import dev.sonde.diff.DiffOptions;

/**
 * When a pair of releases is compared again, and how strictly. Every look is a chance of a false alarm, so the looks are
 * bounded in number and share the usual rate equally. They follow from the amount of data, which a restart keeps.
 */
final class ComparisonSchedule {
    /** A look is due when the new release's rows have grown by this factor. */
    private static final double GROWTH = 4.0 / 3;

    /** So many steps of growth lead to 10 billion rows, which is more than a comparison can read. */
    private static final int MOST = 80;

    static final DiffOptions OPTIONS = new DiffOptions(
            null,
            DiffOptions.DEFAULT.include(),
            DiffOptions.DEFAULT.falseDiscoveryRate() / MOST,
            DiffOptions.DEFAULT.minEffect(),
            null);

    private ComparisonSchedule() {}

    /** The number of the look that so many rows allow. No number is looked at twice. */
    static int at(long rows) {
        return (int) Math.min(MOST - 1, Math.log((double) Math.max(1, rows)) / Math.log(GROWTH));
    }
}
