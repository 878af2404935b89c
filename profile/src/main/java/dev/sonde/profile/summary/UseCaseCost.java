package dev.sonde.profile.summary;

import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * What one use case costs, in the event's unit.
 *
 * @param latency null if no execution of it ended in the profile
 * @param whole false if some of its samples may be missing
 */
public record UseCaseCost(
        String name, long samples, double total, @Nullable Latency latency, boolean whole) {
    /** The executions that ended, and how long they took. */
    public record Latency(long count, long p50Nanos, long p95Nanos, long p99Nanos) {
        static Latency of(Histogram nanos) {
            return new Latency(
                    nanos.getTotalCount(),
                    nanos.getValueAtPercentile(50),
                    nanos.getValueAtPercentile(95),
                    nanos.getValueAtPercentile(99));
        }
    }

    public @Nullable Double perOperation() {
        return latency == null || !whole ? null : total / latency.count;
    }
}
