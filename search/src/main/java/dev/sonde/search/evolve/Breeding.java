package dev.sonde.search.evolve;

import dev.sonde.common.InputException;

/**
 * The settings of a strategy.
 *
 * @param length requests for each user
 * @param tournament how many individuals compete to be a parent
 * @param crossover the chance that an individual swaps the tail of a sequence with another
 * @param mutation the chance that a request is replaced
 * @param stall generations without a gain in mean fitness after which the search stops; 0 for never
 */
public record Breeding(
        Strategy strategy,
        int users,
        int length,
        int population,
        int generations,
        int tournament,
        double crossover,
        double mutation,
        int stall,
        long seed) {
    private static final int MAX_GENES = 1_000_000;

    public Breeding {
        within("--users", users, 1, 1000);
        within("--length", length, 1, 10_000);
        within("--population", population, 2, 10_000);
        within("--generations", generations, 1, 1_000_000);
        within("--tournament", tournament, 2, 10_000);
        within("--crossover", crossover, 0, 1);
        within("--mutation", mutation, 0, 1);
        within("--stall", stall, 0, 1_000_000);
        if ((long) users * length * population > MAX_GENES) {
            throw new InputException(
                    "A generation may hold a million requests at most. Lower --users, --length or --population.");
        }
    }

    private static void within(String flag, double value, int least, int most) {
        if (!(value >= least && value <= most)) {
            throw new InputException(flag + " must be from " + least + " to " + most + ".");
        }
    }
}
