package dev.sonde.profile;

/**
 * How executions that were drawn at random repeated one statement or outbound call, in a stretch of the profile's time.
 *
 * @param callee without a site
 */
public record Repeats(String useCase, Outcall callee, long startNanos, long endNanos, Counts counts) {
    /** So many calls from one line in one execution are a loop. With fewer, one call for all would save little. */
    public static final int LEAST_IN_A_LOOP = 5;

    /**
     * Sums over those executions. Batches are not among the calls.
     *
     * @param compared the calls in loops, after each one's first, whose parameters could be compared
     * @param duplicates those of them that had the parameters of an earlier call
     */
    public record Counts(long calls, long loops, long callsInLoops, long compared, long duplicates) {
        public static final Counts NONE = new Counts(0, 0, 0, 0, 0);

        public Counts plus(Counts other) {
            return new Counts(
                    calls + other.calls,
                    loops + other.loops,
                    callsInLoops + other.callsInLoops,
                    compared + other.compared,
                    duplicates + other.duplicates);
        }
    }
}
