package dev.sonde.http.traffic;

/**
 * What came of sending one request and following its redirects.
 *
 * @param status the last response's status, or 0 unless the request was answered. A gRPC call has the HTTP status that
 *     stands for its own
 * @param nanos from sending to the body's last byte, summed over redirects, without waits for the rate limit
 * @param failure why there was no answer, or the status of a gRPC call that failed, or empty
 * @param sent requests on the wire: more than one after a redirect or a retry
 */
public record Exchange(Outcome outcome, int status, long nanos, String failure, int sent) {
    /** How an exchange ended. Any status is an answer. */
    public enum Outcome {
        ANSWERED,
        TIMED_OUT,
        FAILED,
        /** A write that was not sent, because a rule found no value for it. */
        WITHHELD
    }

    public boolean answered() {
        return outcome == Outcome.ANSWERED;
    }

    /** Whether the user can send its next request. */
    public boolean letsUserGoOn() {
        return answered() || outcome == Outcome.WITHHELD;
    }

    /** Such as "404", or "404 (gRPC status NOT_FOUND)". */
    public String statusText() {
        return status + (failure.isEmpty() ? "" : " (" + failure + ")");
    }

    public double millis() {
        return nanos / 1e6;
    }
}
