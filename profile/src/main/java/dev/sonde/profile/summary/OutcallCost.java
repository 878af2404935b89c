package dev.sonde.profile.summary;

import org.jspecify.annotations.Nullable;

/**
 * One statement or outbound route in one use case, as {@code outbound} in JSON.
 *
 * @param kind {@code sql} or {@code http}
 * @param callsEach for one execution; null outside use cases
 * @param millis null if some of the calls could not be timed
 * @param method with {@code file} and {@code line}, where most calls were made; empty and 0 if unknown
 */
public record OutcallCost(
        String kind,
        String text,
        String useCase,
        long calls,
        @Nullable Double callsEach,
        @Nullable Double millis,
        String method,
        String file,
        int line) {}
