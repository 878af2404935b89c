package dev.sonde.search.trace;

import dev.sonde.profile.Event;
import dev.sonde.profile.Stack;
import java.util.Map;

/**
 * What the server did for one request.
 *
 * @param stacks by event, the cost of each stack: milliseconds for time, bytes for allocation
 * @param samples how many stack samples lie behind them
 */
public record RequestTrace(
        double cpuMillis,
        double allocatedBytes,
        RequestCounts counts,
        Map<Event, Map<Stack, Double>> stacks,
        int samples) {
    /** For a request that never reached a handler, or whose JVM died before it could tell. */
    public static final RequestTrace NONE = new RequestTrace(0, 0, RequestCounts.NONE, Map.of(), 0);

    public Map<Stack, Double> stacks(Event event) {
        return stacks.getOrDefault(event, Map.of());
    }
}
