package dev.sonde.fleet.server;

import dev.sonde.diff.DiffOptions;

/**
 * When a pair of releases is compared again, and how strictly. Each comparison, or "look" in sequential testing, is a
 * chance of a false alarm, so their number is bounded and they share the usual false discovery rate equally. They are
 * timed by the amount of stored data, so a restart does not change the schedule.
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
