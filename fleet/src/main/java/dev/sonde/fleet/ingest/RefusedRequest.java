package dev.sonde.fleet.ingest;

/** A request that is turned down with an HTTP status. The message is a sentence with the cause and the remedy. */
public final class RefusedRequest extends RuntimeException {
    public static final int BAD = 400;
    public static final int TIMEOUT = 408;
    public static final int TOO_LARGE = 413;
    public static final int BUSY = 429;
    public static final int UNAVAILABLE = 503;
    private static final long serialVersionUID = 1;

    public final int status;

    static RefusedRequest bad(String message) {
        return new RefusedRequest(BAD, message);
    }

    static RefusedRequest tooLarge(String message) {
        return new RefusedRequest(TOO_LARGE, message);
    }

    public RefusedRequest(int status, String message) {
        super(message, null, false, false);
        this.status = status;
    }
}
