package dev.sonde.mine.match;

import java.util.Arrays;

/** Arrays that one thread uses again and again. Each is valid until it is asked for again. */
final class ReusedArrays {
    private static final ThreadLocal<ReusedArrays> OWN = ThreadLocal.withInitial(ReusedArrays::new);

    private int[] ints = new int[256];
    private double[] doubles = new double[256];

    /** Both all zero between calls. */
    private double[] best = new double[256];

    private long[] touched = new long[4];

    static ReusedArrays own() {
        return OWN.get();
    }

    /** It keeps its content as it grows. */
    int[] ints(int length) {
        if (ints.length < length) {
            ints = Arrays.copyOf(ints, Math.max(length, 2 * ints.length));
        }
        return ints;
    }

    double[] doubles(int length) {
        if (doubles.length < length) {
            doubles = new double[Math.max(length, 2 * doubles.length)];
        }
        return doubles;
    }

    /** Over the distinct keys in one column of a table, which are below {@code range}: the greatest of their rows' values. */
    double sumOfBest(int[] table, int column, int width, double[] values, int rows, int range) {
        if (rows == 1) {
            return values[0];
        }
        if (best.length < range) {
            best = new double[2 * range];
            touched = new long[best.length / Long.SIZE + 1];
        }
        for (int row = 0; row < rows; row++) {
            int key = table[row * width + column];
            touched[key / Long.SIZE] |= 1L << key;
            if (values[row] > best[key]) {
                best[key] = values[row];
            }
        }
        double sum = 0;
        for (int word = 0; word * Long.SIZE < range; word++) {
            for (; touched[word] != 0; touched[word] &= touched[word] - 1) {
                int key = word * Long.SIZE + Long.numberOfTrailingZeros(touched[word]);
                sum += best[key];
                best[key] = 0;
            }
        }
        return sum;
    }
}
