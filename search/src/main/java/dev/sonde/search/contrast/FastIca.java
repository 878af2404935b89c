package dev.sonde.search.contrast;

import java.util.Arrays;
import java.util.Comparator;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.interfaces.decomposition.EigenDecomposition_F64;
import org.ejml.simple.SimpleMatrix;

/**
 * Independent component analysis by Hyvärinen's symmetric fixed-point iteration with the log cosh contrast. The seed
 * only chooses a rotation of the principal components, so the product of mixing and sources does not depend on it.
 */
final class FastIca {
    private static final int MAX_ITERATIONS = 200;
    /** One minus the cosine of the largest turn of a component in a step. */
    private static final double TOLERANCE = 1e-7;

    private FastIca() {}

    /**
     * {@code x ≈ mixing · sources + rowMeans}. Order and sign of the components are arbitrary.
     *
     * @param mixing p by k
     * @param sources k by m; uncorrelated rows of mean 0 and variance 1
     * @param converged if false, the sources are less independent than they could be, but the equation holds
     */
    @SuppressWarnings("ArrayRecordComponent") // Matrices are read once and never compared.
    record Decomposition(double[][] mixing, double[][] sources, double[] rowMeans, boolean converged) {}

    /** Each of the p rows of {@code x} is one mixture, observed in m columns. */
    static Decomposition decompose(double[][] x, int maxComponents, double keptVariance, RandomGenerator random) {
        double[] rowMeans = rowMeans(x);
        Decomposition none = new Decomposition(new double[x.length][0], new double[0][], rowMeans, true);
        if (x.length == 0 || x[0].length == 0 || maxComponents <= 0) {
            return none;
        }
        SimpleMatrix centred = new SimpleMatrix(x.length, x[0].length);
        for (int row = 0; row < x.length; row++) {
            for (int column = 0; column < x[row].length; column++) {
                centred.set(row, column, x[row][column] - rowMeans[row]);
            }
        }
        double scale = centred.elementMaxAbs();
        if (scale == 0) {
            return none;
        }
        SimpleMatrix white = whiten(centred.divide(scale), maxComponents, keptVariance);
        SimpleMatrix rotation = randomRotation(white.getNumRows(), random);
        boolean converged = false;
        for (int iteration = 0; iteration < MAX_ITERATIONS && !converged; iteration++) {
            SimpleMatrix next = nearestRotation(step(rotation, white));
            converged = 1 - next.mult(rotation.transpose()).diag().elementMinAbs() < TOLERANCE;
            rotation = next;
        }
        SimpleMatrix sources = rotation.mult(white);
        SimpleMatrix mixing = centred.mult(sources.transpose()).divide(centred.getNumCols());
        return new Decomposition(mixing.toArray2(), sources.toArray2(), rowMeans, converged);
    }

    private static double[] rowMeans(double[][] x) {
        double[] means = new double[x.length];
        for (int row = 0; row < x.length; row++) {
            if (x[row].length != x[0].length || !Arrays.stream(x[row]).allMatch(Double::isFinite)) {
                throw new IllegalArgumentException("row " + row + " is ragged or not finite");
            }
            // Averaging offsets gives a constant row its exact value, so that rounding leaves it no variance.
            double first = x[row].length == 0 ? 0 : x[row][0];
            means[row] = first
                    + Arrays.stream(x[row])
                            .map(value -> value - first)
                            .average()
                            .orElse(0);
        }
        return means;
    }

    /** The leading principal components as rows of variance 1, from the smaller of the two Gram matrices. */
    private static SimpleMatrix whiten(SimpleMatrix centred, int maxComponents, double keptVariance) {
        boolean wide = centred.getNumRows() <= centred.getNumCols();
        DMatrixRMaj tall = (wide ? centred.transpose() : centred).getDDRM();
        SimpleMatrix axes = principalAxes(CommonOps_DDRM.multTransA(tall, tall, null), maxComponents, keptVariance);
        SimpleMatrix white = wide ? axes.mult(centred) : axes;
        for (int row = 0; row < white.getNumRows(); row++) {
            SimpleMatrix component = white.getRow(row);
            white.setRow(row, component.scale(Math.sqrt(white.getNumCols()) / component.normF()));
        }
        return white;
    }

    /** As rows, the eigenvectors that hold the kept share of the variance, largest first. */
    private static SimpleMatrix principalAxes(DMatrixRMaj gram, int maxComponents, double keptVariance) {
        int size = gram.getNumRows();
        double wanted = keptVariance * CommonOps_DDRM.trace(gram);
        EigenDecomposition_F64<DMatrixRMaj> eigen = DecompositionFactory_DDRM.eig(size, true, true);
        if (!eigen.decompose(gram)) {
            throw new IllegalStateException("no eigendecomposition of a Gram matrix of size " + size);
        }
        int[] largestFirst = IntStream.range(0, size)
                .boxed()
                .sorted(Comparator.comparingDouble(index -> -eigen.getEigenvalue(index).real))
                .mapToInt(Integer::intValue)
                .toArray();
        int count = 0;
        double held = 0;
        while (count < Math.min(size, maxComponents) && held < wanted) {
            held += eigen.getEigenvalue(largestFirst[count++]).real;
        }
        SimpleMatrix axes = new SimpleMatrix(count, size);
        for (int row = 0; row < count; row++) {
            axes.setRow(row, SimpleMatrix.wrap(eigen.getEigenVector(largestFirst[row])));
        }
        return axes;
    }

    private static SimpleMatrix randomRotation(int size, RandomGenerator random) {
        SimpleMatrix gaussian = new SimpleMatrix(size, size);
        for (int index = 0; index < size * size; index++) {
            gaussian.set(index, random.nextGaussian());
        }
        return nearestRotation(gaussian);
    }

    /** For each row w: the mean of z·g(w·z), less w times the mean of g'(w·z), where g is tanh. */
    private static SimpleMatrix step(SimpleMatrix rotation, SimpleMatrix white) {
        int columns = white.getNumCols();
        SimpleMatrix g = rotation.mult(white);
        double[] slopes = new double[g.getNumRows()];
        for (int row = 0; row < slopes.length; row++) {
            for (int column = 0; column < columns; column++) {
                // Math.tanh is several times slower than the intrinsic exp.
                double tanh = 1 - 2 / (Math.exp(2 * g.get(row, column)) + 1);
                g.set(row, column, tanh);
                slopes[row] += 1 - tanh * tanh;
            }
        }
        return g.mult(white.transpose())
                .minus(SimpleMatrix.diag(slopes).mult(rotation))
                .divide(columns);
    }

    /** (W·Wᵀ)^(-1/2)·W, by way of the SVD so that the result is orthogonal even when W is singular. */
    private static SimpleMatrix nearestRotation(SimpleMatrix w) {
        var svd = w.svd();
        return svd.getU().mult(svd.getV().transpose());
    }
}
