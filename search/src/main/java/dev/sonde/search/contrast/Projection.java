package dev.sonde.search.contrast;

import java.util.Arrays;
import java.util.random.RandomGenerator;

/**
 * One side's mean cost of each method, rebuilt from its independent components. ICA leaves the sign, order and scale
 * of components open; going back through the mixing matrix cancels all three, so the result is in the traces' own unit
 * and the same for every seed.
 */
record Projection(FastIca.Decomposition ica) {
    private static final int MAX_COMPONENTS = 30;

    /** Takes the traces-by-methods matrix, and the share of the variance that the components must hold. */
    Projection(double[][] matrix, double keptVariance, RandomGenerator random) {
        this(FastIca.decompose(matrix, MAX_COMPONENTS, keptVariance, random));
    }

    /** The mean over the traces from {@code from}, and before {@code until}. */
    double cost(int method, int from, int until) {
        double cost = Arrays.stream(ica.rowMeans(), from, until).average().orElse(0);
        for (int component = 0; component < ica.sources().length; component++) {
            cost += contribution(component, method, from, until);
        }
        return cost;
    }

    /** The component that adds most to a method's cost: methods that share it rise and fall together. */
    int component(int method) {
        int traces = ica.rowMeans().length;
        int best = 0;
        for (int component = 1; component < ica.sources().length; component++) {
            if (contribution(component, method, 0, traces) > contribution(best, method, 0, traces)) {
                best = component;
            }
        }
        return best;
    }

    private double contribution(int component, int method, int from, int until) {
        double weight = Arrays.stream(ica.mixing(), from, until)
                .mapToDouble(trace -> trace[component])
                .average()
                .orElse(0);
        return weight * ica.sources()[component][method];
    }
}
