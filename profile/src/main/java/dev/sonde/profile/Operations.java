package dev.sonde.profile;

import org.HdrHistogram.Histogram;

/** The executions of one use case that ended in a stretch of the profile's time. */
public record Operations(String useCase, long startNanos, long endNanos, Histogram latencyNanos) {
    public long count() {
        return latencyNanos.getTotalCount();
    }
}
