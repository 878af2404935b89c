package dev.sonde.search.replay;

import dev.sonde.search.request.Request;
import dev.sonde.search.traffic.Exchange;

/**
 * One request of a saved input, and what came of it.
 *
 * @param status 0 unless the request was answered
 */
public record Step(Request request, State state, int status, double millis) {
    /** How far the request got. */
    public enum State {
        ANSWERED,
        TIMED_OUT,
        FAILED,
        /** Sent and not yet answered when the target died or the search was stopped. */
        IN_FLIGHT,
        NOT_SENT
    }

    public static Step of(Request request, Exchange exchange) {
        State state = switch (exchange.outcome()) {
            case ANSWERED -> State.ANSWERED;
            case TIMED_OUT -> State.TIMED_OUT;
            case FAILED -> State.FAILED;
            case WITHHELD -> State.NOT_SENT;
        };
        return new Step(request, state, exchange.status(), exchange.millis());
    }

    public static Step inFlight(Request request) {
        return new Step(request, State.IN_FLIGHT, 0, 0);
    }

    public static Step notSent(Request request) {
        return new Step(request, State.NOT_SENT, 0, 0);
    }
}
