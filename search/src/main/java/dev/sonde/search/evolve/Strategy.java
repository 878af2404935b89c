package dev.sonde.search.evolve;

/** How each generation comes from the one before. */
public enum Strategy {
    GENETIC,
    /** Every generation is drawn afresh. */
    RANDOM,
    /** FOREPOST: every generation follows the rules that tell the slow inputs so far from the fast. */
    RULES
}
