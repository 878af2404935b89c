package dev.sonde.benchmarks.search;

import org.hipparchus.stat.inference.MannWhitneyUTest;

/**
 * Two samples compared by rank.
 *
 * @param u the pairs in which the first sample's value is greater, with a tie as a half
 * @param p two-sided; exact without ties, and otherwise by the normal approximation
 * @param a12 Vargha and Delaney's effect size: {@code u} as a share of all pairs
 */
record MannWhitney(double u, double p, double a12) {
    static MannWhitney of(double[] first, double[] second) {
        double u = 0;
        for (double one : first) {
            for (double other : second) {
                u += (1 + Math.signum(one - other)) / 2;
            }
        }
        double a12 = u / first.length / second.length;
        // The approximation is undefined where all values are equal.
        double p = a12 == 0.5 ? 1 : Math.min(1, new MannWhitneyUTest().mannWhitneyUTest(first, second));
        return new MannWhitney(u, p, a12);
    }
}
