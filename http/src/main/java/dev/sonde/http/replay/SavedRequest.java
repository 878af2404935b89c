package dev.sonde.http.replay;

import dev.sonde.http.request.Request;
import dev.sonde.http.traffic.Exchange;

/**
 * One request of a saved input, and what came of it.
 *
 * @param status 0 unless the request was answered
 */
public record SavedRequest(Request request, State state, int status, double millis) {
    /** How far the request got. */
    public enum State {
        ANSWERED,
        TIMED_OUT,
        FAILED,
        /** Sent and not yet answered when the target died or the search was stopped. */
        IN_FLIGHT,
        NOT_SENT
    }

    public static SavedRequest of(Request request, Exchange exchange) {
        State state = switch (exchange.outcome()) {
            case ANSWERED -> State.ANSWERED;
            case TIMED_OUT -> State.TIMED_OUT;
            case FAILED -> State.FAILED;
            case WITHHELD -> State.NOT_SENT;
        };
        return new SavedRequest(request, state, exchange.status(), exchange.millis());
    }

    public static SavedRequest inFlight(Request request) {
        return new SavedRequest(request, State.IN_FLIGHT, 0, 0);
    }

    public static SavedRequest notSent(Request request) {
        return new SavedRequest(request, State.NOT_SENT, 0, 0);
    }
}
