package dev.sonde.profile.metric;

import java.util.Arrays;

/** One series while it is read: what fell into each step of time, and how much of that step the readings covered. */
final class Bins {
    private double[] sums = new double[64];
    private float[] coveredNanos = new float[64];

    /** A reading that spans several steps is shared out by time. */
    void add(long startNanos, long lengthNanos, double value, boolean level, long stepNanos) {
        long end = startNanos + lengthNanos;
        int last = (int) ((end - 1) / stepNanos);
        if (last >= sums.length) {
            sums = Arrays.copyOf(sums, Math.max(last + 1, sums.length + sums.length / 2));
            coveredNanos = Arrays.copyOf(coveredNanos, sums.length);
        }
        for (int bin = (int) (Math.max(0, startNanos) / stepNanos); bin <= last; bin++) {
            double overlap = (double) (Math.min(end, (bin + 1) * stepNanos) - Math.max(startNanos, bin * stepNanos));
            sums[bin] += value * (level ? overlap : overlap / lengthNanos);
            // An amount that is reported late adds to a step that is covered already.
            coveredNanos[bin] = (float) Math.min((double) stepNanos, coveredNanos[bin] + overlap);
        }
    }

    void doubleStep() {
        for (int bin = 0; bin < sums.length; bin++) {
            double sum = sums[bin];
            float covered = coveredNanos[bin];
            sums[bin] = 0;
            coveredNanos[bin] = 0;
            sums[bin / 2] += sum;
            coveredNanos[bin / 2] += covered;
        }
    }

    /** Levels, or amounts a second; NaN where less than half a step was measured. A part takes the whole's coverage. */
    double[] values(int size, long stepNanos, boolean level, Bins coverage) {
        double[] values = new double[size];
        for (int bin = 0; bin < size; bin++) {
            double covered = bin < coverage.sums.length ? coverage.coveredNanos[bin] : 0;
            double sum = bin < sums.length ? sums[bin] : 0;
            values[bin] = 2 * covered < (double) stepNanos ? Double.NaN : sum / covered * (level ? 1 : 1e9);
        }
        return values;
    }
}
