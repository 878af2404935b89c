package dev.sonde.search.contrast;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.sonde.search.contrast.FastIca.Decomposition;
import java.util.Arrays;
import java.util.Random;
import org.ejml.simple.SimpleMatrix;
import org.hipparchus.stat.correlation.PearsonsCorrelation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FastIcaTest {
    @ParameterizedTest
    @CsvSource({"4, 3000, 1", "4, 3000, 2", "30, 3000, 3"})
    void recoversMixedSources(int mixtures, int columns, long seed) {
        Random random = new Random(seed);
        double[][] sources = new double[4][columns];
        for (int t = 0; t < columns; t++) {
            sources[0][t] = Math.sin(t / 7.0);
            sources[1][t] = t % 53;
            sources[2][t] = random.nextBoolean() ? 1 : -1;
            sources[3][t] = -Math.log(1 - random.nextDouble());
        }
        sources[1] = Arrays.stream(sources[1]).map(value -> value / 15).toArray();
        double[][] x = new SimpleMatrix(gaussian(mixtures, 4, random))
                .mult(new SimpleMatrix(sources))
                .plus(100)
                .toArray2();

        Decomposition found = FastIca.decompose(x, 10, 0.9999, random);

        assertThat(found.converged()).isTrue();
        assertThat(found.sources().length).isEqualTo(4);
        for (double[] source : sources) {
            assertThat(Arrays.stream(found.sources())
                            .mapToDouble(row -> Math.abs(new PearsonsCorrelation().correlation(row, source)))
                            .max()
                            .orElseThrow())
                    .isGreaterThan(0.99);
        }
        assertThat(reconstruct(found).minus(new SimpleMatrix(x)).elementMaxAbs())
                .isLessThan(1e-8);
    }

    @ParameterizedTest
    @CsvSource({"12, 80", "80, 12"})
    void cappedReconstructionIsTheSameForAnySeed(int rows, int columns) {
        double[][] x = gaussian(rows, columns, new Random(1));
        SimpleMatrix first = reconstruct(FastIca.decompose(x, 5, 0.9999, new Random(0)));
        for (long seed = 1; seed < 6; seed++) {
            Decomposition found = FastIca.decompose(x, 5, 0.9999, new Random(seed));
            assertThat(found.sources().length).isEqualTo(5);
            assertThat(reconstruct(found).minus(first).elementMaxAbs()).isLessThan(1e-9);
        }
    }

    @ParameterizedTest
    @CsvSource({"1, 9, 1, 1", "9, 2, 1, 1", "40, 5, 4, 1", "3, 30, 3, 1e-200", "3, 30, 3, 1e200"})
    void reconstructsNarrowShapesAndExtremeScales(int rows, int columns, int rank, double scale) {
        SimpleMatrix x = new SimpleMatrix(gaussian(rows, columns, new Random(1))).scale(scale);
        Decomposition found = FastIca.decompose(x.toArray2(), 10, 0.9999, new Random(2));
        assertThat(found.sources().length).isEqualTo(rank);
        assertThat(reconstruct(found).minus(x).elementMaxAbs() / scale).isLessThan(1e-9);
    }

    @Test
    void keepsTheLargestComponentsFirst() {
        double[][] x = {{1, -1, 1, -1}, {9, 9, -9, -9}};
        Decomposition found = FastIca.decompose(x, 1, 0.9999, new Random(1));
        assertThat(found.mixing()[0][0]).isCloseTo(0, within(1e-9));
        assertThat(Math.abs(found.mixing()[1][0])).isCloseTo(9, within(1e-9));
    }

    @Test
    void constantInputHasNoComponents() {
        Decomposition found = FastIca.decompose(new double[][] {{0.1, 0.1, 0.1}, {7, 7, 7}}, 5, 0.9999, new Random(1));
        assertThat(found.sources().length).isZero();
        assertThat(found.mixing()).isDeepEqualTo(new double[2][0]);
        assertThat(found.rowMeans()).containsExactly(0.1, 7);
        assertThat(FastIca.decompose(new double[][] {{3}, {4}}, 5, 0.9999, new Random(1))
                        .sources()
                        .length)
                .isZero();
        assertThat(FastIca.decompose(new double[0][], 5, 0.9999, new Random(1)).sources().length)
                .isZero();
        assertThat(FastIca.decompose(new double[2][0], 5, 0.9999, new Random(1)).rowMeans())
                .containsExactly(0, 0);
    }

    @Test
    void refusesValuesThatAreNotFinite() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> FastIca.decompose(new double[][] {{1, Double.NaN}}, 1, 0.9999, new Random(1)));
    }

    private static double[][] gaussian(int rows, int columns, Random random) {
        double[][] x = new double[rows][columns];
        for (double[] row : x) {
            Arrays.setAll(row, column -> random.nextGaussian());
        }
        return x;
    }

    private static SimpleMatrix reconstruct(Decomposition found) {
        SimpleMatrix means = new SimpleMatrix(found.rowMeans()).mult(SimpleMatrix.ones(1, found.sources()[0].length));
        return new SimpleMatrix(found.mixing())
                .mult(new SimpleMatrix(found.sources()))
                .plus(means);
    }
}
