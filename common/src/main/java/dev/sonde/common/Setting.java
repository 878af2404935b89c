package dev.sonde.common;

import java.util.Locale;

/**
 * The settings that messages advise the user to change. A message joins the constant into its text, as in {@code
 * "Check " + Setting.INCLUDE + "."}, so that only this class knows how a setting is spelled on the command line.
 */
public enum Setting {
    ALLOW_ERRORS,
    ALLOW_REMOTE,
    ALLOW_WRITES,
    AUTH_PARAM,
    AUTH_URL,
    CLASSPATH,
    CONNECT,
    CONNECT_TOKEN_FILE,
    COUNT,
    CROSSOVER,
    DATA,
    DETECT,
    DURATION,
    EARLY,
    EVENT,
    EXCLUDE,
    EXTRACT,
    FDR,
    FLOW,
    FROM,
    GENERATIONS,
    HOST,
    INCLUDE,
    INGEST_TOKEN_FILE,
    INTERVAL,
    JDBC_URL,
    KEEP_ASSETS,
    KEEP_ROUTE,
    LENGTH,
    LOGIN,
    MAX_EDGES,
    MAX_REQUESTS,
    MAX_SIZE,
    MEMORY_MB,
    METHOD,
    METRIC,
    METRICS,
    MIN_EFFECT,
    MIN_GRAPHS,
    MIN_SUPPORT,
    MUTATION,
    PID,
    POPULATION,
    PORT,
    QUERY_LIMIT,
    RATE,
    READ_TOKEN_FILE,
    RECORDED_AT,
    REPEAT,
    RESET,
    RESET_COMMAND,
    RESET_EVERY,
    RESTART,
    RETENTION,
    SAVE_BASELINE,
    SERVER,
    SETUP,
    STALL,
    START_TIMEOUT,
    TABLE,
    TICK,
    TIME,
    TIMEOUT,
    TO,
    TOKEN_COMMAND,
    TOKEN_FILE,
    TOURNAMENT,
    UNTIL,
    URL,
    USERS,
    USE_CASE,
    WARM_UP;

    /** The flag that gives this setting. */
    @Override
    public String toString() {
        return "--" + name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
