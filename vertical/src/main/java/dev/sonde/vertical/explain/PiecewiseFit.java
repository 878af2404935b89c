package dev.sonde.vertical.explain;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Fits a series with flat pieces. Neighbours are merged, the most alike first, until any further merge would hide more
 * than noise. Unlike splitting from the top, this finds one slow step in an hour as surely as a long shift.
 */
final class PiecewiseFit {
    /**
     * A merge may add this much squared error, times the noise's variance and the logarithm of the series' length.
     * Schwarz's criterion has 2 here, but assumes that the noise is not autocorrelated.
     */
    private static final double PENALTY = 5;

    /** The least noise that is assumed. Values are logarithms, so this is one percent. */
    private static final double LEAST_NOISE = 0.01;

    private static final class Piece {
        final int from;
        int count = 1;
        double sum;
        int version;

        @Nullable
        Piece before;

        @Nullable
        Piece after;

        Piece(int from, double value) {
            this.from = from;
            this.sum = value;
        }
    }

    private record Merge(double cost, Piece left, int version) {}

    private PiecewiseFit() {}

    /** Each step's level; NaN where the series has no value. */
    static double[] of(double[] series) {
        double[] values = Arrays.stream(series).filter(Double::isFinite).toArray();
        // Two steps apart, since one reading is shared out over neighbouring steps.
        double spread = StepStatistics.quantile(
                IntStream.range(2, values.length).mapToDouble(i -> Math.abs(values[i] - values[i - 2])), 0.5);
        double noise = Math.max(LEAST_NOISE, Double.isNaN(spread) ? 0 : spread / (0.6745 * Math.sqrt(2)));
        double[] fitted = fit(values, PENALTY * noise * noise * Math.log(values.length));
        double[] levels = series.clone();
        for (int step = 0, next = 0; step < levels.length; step++) {
            levels[step] = Double.isFinite(series[step]) ? fitted[next++] : Double.NaN;
        }
        return levels;
    }

    private static double[] fit(double[] values, double penalty) {
        List<Piece> pieces = IntStream.range(0, values.length)
                .mapToObj(i -> new Piece(i, values[i]))
                .toList();
        PriorityQueue<Merge> merges = new PriorityQueue<>(Comparator.comparingDouble(Merge::cost));
        for (int i = 1; i < pieces.size(); i++) {
            pieces.get(i - 1).after = pieces.get(i);
            pieces.get(i).before = pieces.get(i - 1);
            offer(pieces.get(i - 1), merges);
        }
        for (Merge merge = merges.poll(); merge != null && merge.cost <= penalty; merge = merges.poll()) {
            Piece left = merge.left;
            Piece right = left.after;
            if (merge.version == left.version && right != null) {
                left.count += right.count;
                left.sum += right.sum;
                left.after = right.after;
                right.version++;
                if (right.after != null) {
                    right.after.before = left;
                }
                offer(left, merges);
                offer(left.before, merges);
            }
        }
        double[] fitted = new double[values.length];
        for (Piece piece = pieces.isEmpty() ? null : pieces.get(0); piece != null; piece = piece.after) {
            Arrays.fill(fitted, piece.from, piece.from + piece.count, piece.sum / piece.count);
        }
        return fitted;
    }

    private static void offer(@Nullable Piece left, PriorityQueue<Merge> merges) {
        if (left != null && left.after != null) {
            Piece right = left.after;
            double gap = left.sum / left.count - right.sum / right.count;
            merges.add(
                    new Merge(gap * gap * left.count * right.count / (left.count + right.count), left, ++left.version));
        }
    }
}
