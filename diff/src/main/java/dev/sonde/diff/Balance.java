package dev.sonde.diff;

/**
 * A use case's findings on methods, held against its measured cost per operation. All are fractions of its cost before.
 *
 * @param explained the sum of those findings
 * @param unexplained what is left of the measured change
 * @param addsUp whether what is left could be noise
 */
public record Balance(double explained, double unexplained, boolean addsUp) {
    /** With noisy runs, the interval holds almost any sum. So a remainder beyond this factor is always reported. */
    private static final double MOST_LEFT = 1.5;

    /**
     * With very steady runs, the interval holds almost no sum. So a remainder below this is never reported: a few
     * changes that were too small to list explain it.
     */
    private static final double LEAST_LEFT = 0.05;

    static Balance of(double explained, ChangeEstimate measured) {
        double left = (1 + measured.change()) / (1 + explained);
        return new Balance(
                explained,
                measured.change() - explained,
                Math.abs(left - 1) < LEAST_LEFT
                        || (measured.holds(explained) && left > 1 / MOST_LEFT && left < MOST_LEFT));
    }
}
