package dev.sonde.search.trial;

/** Why a search ended. */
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
