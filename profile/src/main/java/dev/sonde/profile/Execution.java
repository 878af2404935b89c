package dev.sonde.profile;

import java.util.Map;

/**
 * One execution of a use case, with the nanoseconds that its samples stand for.
 *
 * @param typical drawn at random, and not kept for being slow
 */
public record Execution(String useCase, long startNanos, long latencyNanos, boolean typical, Map<Stack, Long> stacks) {}
