package dev.sonde.diff;

import java.util.Arrays;

/** The samples of some stacks in each replicate. The first {@code split} replicates are the side before. */
final class ReplicateCounts {
    final double[] each;
    final int split;

    ReplicateCounts(double[] each, int split) {
        this.each = each;
        this.split = split;
    }

    ReplicateCounts add(ReplicateCounts other, double factor) {
        for (int i = 0; i < each.length; i++) {
            double sum = each[i] + factor * other.each[i];
            // Subtraction leaves rounding error where nothing should be.
            each[i] = sum < 1e-6 ? 0 : sum;
        }
        return this;
    }

    ReplicateCounts minus(ReplicateCounts other) {
        return new ReplicateCounts(new double[each.length], split).add(this, 1).add(other, -1);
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
