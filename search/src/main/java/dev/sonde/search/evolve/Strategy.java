package dev.sonde.search.evolve;

import com.fasterxml.jackson.databind.EnumNamingStrategies;
import com.fasterxml.jackson.databind.annotation.EnumNaming;

/** How each generation comes from the one before. */
@EnumNaming(EnumNamingStrategies.KebabCaseStrategy.class)
public enum Strategy {
    GENETIC,
    /** Every generation is drawn afresh. */
    RANDOM,
    /** FOREPOST: every generation follows the rules that tell the slow inputs so far from the fast. */
    RULES
}
