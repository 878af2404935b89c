package dev.sonde.profile;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One execution of a use case, with the nanoseconds that its samples stand for.
 *
 * @param typical drawn at random, and not kept for being slow
 * @param traceId from the request's {@code traceparent} header, or empty
 * @param spending null if it is not known
 */
public record Execution(
        String useCase,
        long startNanos,
        long latencyNanos,
        boolean typical,
        Map<Stack, Long> stacks,
        String traceId,
        @Nullable Spending spending) {}
