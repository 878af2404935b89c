package dev.sonde.profile.summary;

import dev.sonde.profile.Activity;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Where a use case's mean latency went.
 *
 * @param millis by {@link Activity#word}, and last the rest as {@code unexplained}; they add up to the mean
 */
public record TimeSplit(String useCase, long count, double meanMillis, Map<String, Double> millis) {
    /** Handed-over work stands in for the time in which the first thread waited for it, or had left. */
    static TimeSplit of(
            String useCase, long count, double latencyNanos, Map<String, Long> own, Map<String, Long> helpers) {
        // A helper's own waiting explains nothing, and may be that of a thread that an execution started and left
        // behind.
        Map<String, Long> handed = new HashMap<>(helpers);
        handed.remove(Activity.WAITING.word());
        double waiting = own.getOrDefault(Activity.WAITING.word(), 0L);
        double absent = Math.max(0, latencyNanos - sum(own));
        double replaced = Math.min(waiting + absent, sum(handed));
        Map<String, Double> nanos = new LinkedHashMap<>();
        for (Activity activity : Activity.values()) {
            double first = activity == Activity.WAITING
                    ? Math.max(0, waiting - replaced)
                    : own.getOrDefault(activity.word(), 0L);
            nanos.put(
                    activity.word(),
                    first + replaced * handed.getOrDefault(activity.word(), 0L) / Math.max(1, sum(handed)));
        }
        // Samples are estimates, and include executions that had not ended.
        double explained = sum(nanos);
        nanos.put("unexplained", Math.max(0, latencyNanos - explained));
        double toMillis = latencyNanos / Math.max(1, Math.max(latencyNanos, explained)) / 1e6 / (double) count;
        nanos.replaceAll((activity, part) -> part * toMillis);
        return new TimeSplit(useCase, count, latencyNanos / 1e6 / (double) count, nanos);
    }

    private static double sum(Map<String, ? extends Number> parts) {
        return parts.values().stream().mapToDouble(Number::doubleValue).sum();
    }
}
