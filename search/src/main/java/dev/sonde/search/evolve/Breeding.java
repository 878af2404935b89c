package dev.sonde.search.evolve;

import dev.sonde.common.InputException;
import dev.sonde.common.Setting;

/**
 * The settings of a strategy.
 *
 * @param length requests for each user
 * @param stall generations without a gain in mean fitness after which the search stops; 0 for never
 */
public record Breeding(
        Strategy strategy,
        int users,
        int length,
        int population,
        int generations,
        Operators operators,
        int stall,
        long seed) {
    private static final int MAX_GENES = 1_000_000;

    /**
     * How the genetic strategy makes one generation from the last.
     *
     * @param tournament how many individuals compete to be a parent
     * @param crossover the chance that an individual swaps the tail of a sequence with another
     * @param mutation the chance that a request is replaced
     */
    public record Operators(int tournament, double crossover, double mutation) {}

    public Breeding {
        within(Setting.USERS, users, 1, 1000);
        within(Setting.LENGTH, length, 1, 10_000);
        within(Setting.POPULATION, population, 2, 10_000);
        within(Setting.GENERATIONS, generations, 1, 1_000_000);
        within(Setting.TOURNAMENT, operators.tournament, 2, 10_000);
        within(Setting.CROSSOVER, operators.crossover, 0, 1);
        within(Setting.MUTATION, operators.mutation, 0, 1);
        within(Setting.STALL, stall, 0, 1_000_000);
        if ((long) users * length * population > MAX_GENES) {
            throw new InputException("A generation may hold a million requests at most. Lower " + Setting.USERS + ", "
                    + Setting.LENGTH + " or " + Setting.POPULATION + ".");
        }
    }

    private static void within(Setting setting, double value, int least, int most) {
        if (!(value >= least && value <= most)) {
            throw new InputException(setting + " must be from " + least + " to " + most + ".");
        }
    }
}
