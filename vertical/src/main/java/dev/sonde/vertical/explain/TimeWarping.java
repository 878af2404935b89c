package dev.sonde.vertical.explain;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** Dynamic time warping. It drifts where both series are flat, so it is pinned at anchors and leans to the straight line. */
final class TimeWarping {
    /** How far it may stray from the straight line between two anchors, in steps. */
    private static final int MAX_RADIUS = 400;

    /** The cost of holding one series still for a step, in the series' units: a difference of 5%. */
    private static final double HOLDING = 0.05;

    private static final byte BOTH = 0;
    private static final byte FIRST = 1;
    private static final byte SECOND = 2;

    /** Two steps that show the same moment of the program. */
    record Anchor(int first, int second) {}

    /** For each step of the first series, the steps of the second that go with it; -1 outside the anchors. */
    final int[] from;

    final int[] until;

    /** The anchors rise in both series. */
    TimeWarping(double[] first, double[] second, List<Anchor> anchors) {
        from = new int[first.length];
        until = new int[first.length];
        Arrays.fill(from, -1);
        for (int i = 1; i < anchors.size(); i++) {
            align(first, second, anchors.get(i - 1), anchors.get(i));
        }
    }

    private void align(double[] first, double[] second, Anchor start, Anchor end) {
        int rows = end.first - start.first + 1;
        int columns = end.second - start.second + 1;
        double slope = (double) (columns - 1) / Math.max(1, rows - 1);
        int radius = Math.min(MAX_RADIUS, Math.max(rows, columns) / 3) + (int) slope + 1;
        IntUnaryOperator left = row -> (int) (row * slope) - radius;
        byte[][] moves = new byte[rows][2 * radius + 1];
        double[] above = new double[0];
        for (int row = 0; row < rows; row++) {
            int shift = row == 0 ? 0 : left.applyAsInt(row) - left.applyAsInt(row - 1);
            double[] costs = new double[2 * radius + 1];
            Arrays.fill(costs, Double.POSITIVE_INFINITY);
            for (int cell = Math.max(0, -left.applyAsInt(row));
                    cell < costs.length && left.applyAsInt(row) + cell < columns;
                    cell++) {
                int column = left.applyAsInt(row) + cell;
                double both = row == 0 && column == 0 ? 0 : at(above, cell + shift - 1);
                double onlyFirst = at(above, cell + shift) + HOLDING;
                double onlySecond = at(costs, cell - 1) + HOLDING;
                double least = Math.min(both, Math.min(onlyFirst, onlySecond));
                double distance = Math.abs(first[start.first + row] - second[start.second + column]);
                // The last term settles ties in favour of the straight line.
                costs[cell] = least + (Double.isNaN(distance) ? 0 : distance) + 1e-4 * Math.abs(cell - radius);
                moves[row][cell] = least == both ? BOTH : least == onlyFirst ? FIRST : SECOND;
            }
            above = costs;
        }
        for (int row = rows - 1, column = columns - 1; row >= 0; ) {
            from[start.first + row] = start.second + column;
            until[start.first + row] = Math.max(until[start.first + row], start.second + column + 1);
            byte move = moves[row][column - left.applyAsInt(row)];
            row -= move == SECOND ? 0 : 1;
            column -= move == FIRST ? 0 : 1;
        }
    }

    private static double at(double[] costs, int cell) {
        return cell < 0 || cell >= costs.length ? Double.POSITIVE_INFINITY : costs[cell];
    }
}
