package dev.sonde.profile.summary;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import dev.sonde.common.json.WholeNumbers;
import dev.sonde.profile.Statuses;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * What one use case costs, in the event's unit.
 *
 * @param latency null if no execution of it ended in the profile, or it is partial
 * @param whole false if some of its samples may be missing
 * @param count the executions that were seen to end; null if none was
 * @param partial whether Sonde did not see whole executions
 * @param statuses null if the profile has none for it
 */
@JsonPropertyOrder({"useCase", "samples", "total", "count", "perOperation"})
public record UseCaseCost(
        @JsonProperty("useCase") String name,
        long samples,
        @JsonSerialize(converter = WholeNumbers.class) double total,
        @Nullable Long count,
        @JsonUnwrapped @Nullable Latency latency,
        @JsonIgnore boolean whole,
        boolean partial,
        @Nullable Statuses statuses) {
    /** The executions that ended, and how long they took. */
    public record Latency(@JsonIgnore long count, double p50Millis, double p95Millis, double p99Millis) {
        static Latency of(Histogram nanos) {
            return new Latency(
                    nanos.getTotalCount(),
                    nanos.getValueAtPercentile(50) / 1e6,
                    nanos.getValueAtPercentile(95) / 1e6,
                    nanos.getValueAtPercentile(99) / 1e6);
        }
    }

    @JsonProperty
    public @Nullable Double perOperation() {
        return latency == null || !whole ? null : total / latency.count;
    }
}
