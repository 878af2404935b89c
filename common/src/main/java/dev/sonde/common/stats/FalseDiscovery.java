package dev.sonde.common.stats;

import java.util.Arrays;
import java.util.stream.DoubleStream;

/** Benjamini and Hochberg's control of the false discovery rate. */
public final class FalseDiscovery {
    private FalseDiscovery() {}

    /** The cut-off among so many hypotheses, of which only the most promising have a p-value. */
    public static double cutoff(DoubleStream pValues, int hypotheses, double rate) {
        return cutoff(
                DoubleStream.concat(pValues.sorted(), DoubleStream.generate(() -> 1))
                        .limit(hypotheses)
                        .toArray(),
                rate);
    }

    /** The greatest p-value that counts as a discovery, or -1 if none does. */
    public static double cutoff(double[] pValues, double rate) {
        double[] sorted = pValues.clone();
        Arrays.sort(sorted);
        for (int rank = sorted.length; rank > 0; rank--) {
            if (sorted[rank - 1] <= rate * rank / sorted.length) {
                return sorted[rank - 1];
            }
        }
        return -1;
    }
}
