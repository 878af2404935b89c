package dev.sonde.wire;

import java.util.Arrays;
import java.util.List;

/**
 * Holds the probes' cost to a budget, by the probability that they are on for an execution. A third of the budget is for
 * probes that are on, a third for those that are off, and a third for sampling, following and uploading.
 */
public final class Governor {
    /**
     * What a probe costs when it is off, when it is on for another thread, and when it counts. One that is off is only
     * a load and a branch, but the call behind that branch keeps the compiler from optimising across it.
     */
    private static final double OFF_NANOS = 1.2;

    private static final double PASSING_NANOS = 2;
    private static final double COUNTING_NANOS = 5;

    /** For each method that a measured execution calls, and for that execution's tables and stacks. */
    private static final double STEP_NANOS = 60;

    private static final double EXECUTION_NANOS = 20_000;

    /** An idle process may use the budget of one that keeps this part of a processor busy. */
    private static final double LEAST_LOAD = 0.25;

    private static final double LEAST_PROBABILITY = 1e-6;

    /** The executions of one group: how often they come, and what each does in the slice. */
    public record Demand(double perSecond, double calls, double steps, double seconds) {}

    private Governor() {}

    /**
     * The probability for each group. All get the same allowance, and what a cheap one leaves goes to the others, so a
     * rare use case is measured in full while a common one is not.
     *
     * @param load the processors that the process keeps busy
     */
    public static double[] probabilities(List<Demand> demands, double budget, double load) {
        double callsPerSecond = callsPerSecond(demands);
        // An instance runs this several times a second, so it does without streams, which its host would have to
        // compile.
        double[] wanted = new double[demands.size()];
        for (int i = 0; i < wanted.length; i++) {
            Demand demand = demands.get(i);
            wanted[i] = demand.perSecond
                    * (EXECUTION_NANOS
                            + demand.calls * COUNTING_NANOS
                            + demand.steps * STEP_NANOS
                            + demand.seconds * callsPerSecond * PASSING_NANOS);
        }
        // Probes that are off may overspend, if the slice is too large for this instance.
        double left = Math.max(
                third(budget, load) / 4,
                2 * third(budget, load) - Math.max(third(budget, load), callsPerSecond * OFF_NANOS));
        double[] ascending = wanted.clone();
        Arrays.sort(ascending);
        int served = 0;
        while (served < ascending.length && ascending[served] * (ascending.length - served) <= left) {
            left -= ascending[served++];
        }
        double allowance = budget >= 1 || served == ascending.length
                ? Double.POSITIVE_INFINITY
                : left / (ascending.length - served);
        double[] probabilities = new double[wanted.length];
        for (int i = 0; i < wanted.length; i++) {
            probabilities[i] = wanted[i] <= allowance ? 1 : Math.max(LEAST_PROBABILITY, allowance / wanted[i]);
        }
        return probabilities;
    }

    /** The largest slice whose probes fit the budget while they are off, if the present one makes so many calls. */
    public static double affordable(double callsPerSecond, double inclusion, double budget, double load) {
        return Math.min(1, inclusion * third(budget, load) / (callsPerSecond * OFF_NANOS));
    }

    private static double callsPerSecond(List<Demand> demands) {
        double sum = 0;
        for (Demand demand : demands) {
            sum += demand.perSecond * demand.calls;
        }
        return sum;
    }

    /** In nanoseconds a second. */
    private static double third(double budget, double load) {
        return budget / 3 * Math.max(LEAST_LOAD, load) * 1e9;
    }
}
