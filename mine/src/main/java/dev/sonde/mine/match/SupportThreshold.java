package dev.sonde.mine.match;

/**
 * What makes a pattern frequent.
 *
 * @param support that the greater support must be above
 */
public record SupportThreshold(double support, int graphs) {
    public static final double NO_SUPPORT = -1;

    public boolean isMetBy(Support given) {
        return given.graphs() >= graphs && Math.max(given.weight(), given.frequency()) > support;
    }

    /** For a bound on the support that was summed in another order, and may be a few bits short. */
    public boolean mayBeMet(double supportAtMost, int graphsAtMost) {
        return graphsAtMost >= graphs && supportAtMost * (1 + 1e-9) > support;
    }
}
