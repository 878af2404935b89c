package dev.sonde.fleet.query;

/** The engine failed, or the query took too long. The message is a sentence for the user. */
public final class QueryFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    public final boolean overTime;

    QueryFailure(String message, boolean overTime, Throwable cause) {
        super(message, cause);
        this.overTime = overTime;
    }
}
