package dev.sonde.search.trace;

import dev.sonde.core.profile.Event;
import dev.sonde.core.profile.Stack;
import java.util.Map;

/**
 * What the server did for one request.
 *
 * @param stacks by event, the cost of each stack: milliseconds for time, bytes for allocation
 * @param samples how many stack samples lie behind them
 */
public record Trace(
        double cpuMillis, double allocatedBytes, Counts counts, Map<Event, Map<Stack, Double>> stacks, int samples) {
    /** For a request that never reached a handler, or whose JVM died before it could tell. */
    public static final Trace NONE = new Trace(0, 0, Counts.NONE, Map.of(), 0);

    public Map<Stack, Double> stacks(Event event) {
        return stacks.getOrDefault(event, Map.of());
    }
}
