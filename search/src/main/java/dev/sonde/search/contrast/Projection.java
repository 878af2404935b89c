package dev.sonde.search.contrast;

import java.util.random.RandomGenerator;

/**
 * One side's mean cost of each method, rebuilt from its independent components. ICA leaves the sign, order and scale
 * of components open; going back through the mixing matrix cancels all three, so the result is in the traces' own unit
 * and the same for every seed.
 */
final class Projection {
    private static final int MAX_COMPONENTS = 30;

    /** By component and method. */
    private final double[][] contributions;

    private final double offset;

    /**
     * Takes the traces-by-methods matrix, each trace's share of the mean, and the share of the variance that the
     * components must hold.
     */
    Projection(double[][] matrix, double[] shares, double keptVariance, RandomGenerator random) {
        FastIca.Decomposition ica = FastIca.decompose(matrix, MAX_COMPONENTS, keptVariance, random);
        double[][] sources = ica.sources();
        contributions = new double[sources.length][];
        for (int component = 0; component < sources.length; component++) {
            double weight = 0;
            for (int trace = 0; trace < shares.length; trace++) {
                weight += shares[trace] * ica.mixing()[trace][component];
            }
            contributions[component] = sources[component].clone();
            for (int method = 0; method < contributions[component].length; method++) {
                contributions[component][method] *= weight;
            }
        }
        double sum = 0;
        for (int trace = 0; trace < shares.length; trace++) {
            sum += shares[trace] * ica.rowMeans()[trace];
        }
        offset = sum;
    }

    double cost(int method) {
        double cost = offset;
        for (double[] component : contributions) {
            cost += component[method];
        }
        return cost;
    }

    /** The component that adds most to a method's cost: methods that share it rise and fall together. */
    int component(int method) {
        int best = 0;
        for (int component = 1; component < contributions.length; component++) {
            if (contributions[component][method] > contributions[best][method]) {
                best = component;
            }
        }
        return best;
    }
}
