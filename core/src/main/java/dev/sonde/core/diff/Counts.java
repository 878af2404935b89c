package dev.sonde.core.diff;

import java.util.Arrays;

/** The samples of some stacks in each replicate. The first {@code split} replicates are the side before. */
final class Counts {
    final double[] each;
    final int split;

    Counts(int replicates, int split) {
        this.each = new double[replicates];
        this.split = split;
    }

    Counts add(Counts other, double factor) {
        for (int i = 0; i < each.length; i++) {
            double sum = each[i] + factor * other.each[i];
            // Subtraction leaves rounding error where nothing should be.
            each[i] = sum < 1e-6 ? 0 : sum;
        }
        return this;
    }

    Counts minus(Counts other) {
        return new Counts(each.length, split).add(this, 1).add(other, -1);
    }

    double before() {
        return sum(0, split);
    }

    double after() {
        return sum(split, each.length);
    }

    double total() {
        return sum(0, each.length);
    }

    double sum(int from, int to) {
        double sum = 0;
        for (int i = from; i < to; i++) {
            sum += each[i];
        }
        return sum;
    }

    String fingerprint() {
        return Arrays.toString(each);
    }
}
