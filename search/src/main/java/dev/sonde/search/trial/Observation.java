package dev.sonde.search.trial;

import dev.sonde.http.request.Request;
import dev.sonde.http.traffic.Exchange;
import dev.sonde.search.trace.Fitness;
import dev.sonde.search.trace.RequestTrace;

/** One request as the client and the agent saw it. */
public record Observation(Request request, Exchange exchange, RequestTrace trace) {
    /** A call or branch takes a few nanoseconds. At 100, most of the time is in the JDK or in waiting. */
    private static final double WORK_PER_MILLI = 10_000;

    public double cost(Fitness fitness) {
        return fitness.of(exchange.millis(), trace);
    }

    public boolean timedOut() {
        return exchange.outcome() == Exchange.Outcome.TIMED_OUT;
    }

    /** Whether it says something about the request's cost; a refusal to be hurried or a lost trace does not. */
    public boolean isMeasurement() {
        return (timedOut() || (exchange.answered() && exchange.status() != 429)) && !trace.equals(RequestTrace.NONE);
    }

    /** Whether its counted work accounts for its time, and so can stand for it. */
    public boolean isCounted() {
        return cost(Fitness.WORK) >= WORK_PER_MILLI * cost(Fitness.TIME);
    }
}
