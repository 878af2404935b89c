package dev.sonde.profile;

import java.util.Map;

/**
 * What the threads of one use case did in a stretch of the profile's time, in nanoseconds by {@link Activity#word}.
 *
 * @param own of the threads on which executions began
 * @param handed of the threads that were handed work, with the time that this work waited for them
 */
public record Spending(
        String useCase, long startNanos, long endNanos, Map<String, Long> own, Map<String, Long> handed) {}
