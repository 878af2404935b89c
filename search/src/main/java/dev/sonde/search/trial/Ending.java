package dev.sonde.search.trial;

import com.fasterxml.jackson.databind.EnumNamingStrategies;
import com.fasterxml.jackson.databind.annotation.EnumNaming;

/** Why a search ended. */
@EnumNaming(EnumNamingStrategies.KebabCaseStrategy.class)
public enum Ending {
    GENERATIONS,
    STALLED,
    TIME,
    REQUESTS,
    /** Every request has timed out, so none is left to send. */
    TIMEOUTS,
    INTERRUPTED,
    TARGET_DIED
}
