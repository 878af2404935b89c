package dev.sonde.profile.summary;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where a use case's mean latency went.
 *
 * @param millis by {@link Activity#word}, then {@link #OUTBOUND} and {@link #THREADLESS}, and last the rest as {@link #UNEXPLAINED}.
 *     They add up to the mean. A part that the profile did not measure is absent
 * @param runqueueInStatementsMillis how much of the wait for a processor is also in the statements' own time; null if none
 */
public record TimeSplit(
        String useCase,
        long count,
        double meanMillis,
        Map<String, Double> millis,
        @Nullable Double runqueueInStatementsMillis) {
    /** On no thread, while a call to another server was under way. */
    public static final String OUTBOUND = "outbound";

    /** On no thread otherwise. */
    public static final String THREADLESS = "threadless";

    public static final String UNEXPLAINED = "unexplained";

    /** The same, where these are some of the whole's executions, and their calls are known only for the whole. */
    TimeSplit amongThoseOf(TimeSplit whole) {
        double calls = whole.millis.getOrDefault(OUTBOUND, 0.0);
        // Only where nearly all time without a thread is in calls can that be said of some executions as well.
        if (!millis.containsKey(THREADLESS) || calls <= 9 * whole.millis.getOrDefault(THREADLESS, 0.0)) {
            return this;
        }
        Map<String, Double> parts = new LinkedHashMap<>(millis);
        parts.put(OUTBOUND, parts.put(THREADLESS, 0.0));
        return new TimeSplit(useCase, count, meanMillis, parts, runqueueInStatementsMillis);
    }
}
