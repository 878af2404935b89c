package dev.sonde.profile;

import java.util.Map;

/**
 * How the executions of one use case began and ended in a stretch of the profile's time.
 *
 * @param unanswered requests that are over, but whose answer was not seen; they are not among those that ended
 * @param workNanos the time that the use case's samples stand for
 * @param answeredOutside requests that were answered by a thread that was working for no use case, by each pool that they may have come from, as in {@link Unowned}
 */
public record Outcomes(
        String useCase,
        long startNanos,
        long endNanos,
        long begun,
        long unanswered,
        Ended ended,
        long workNanos,
        Map<String, Long> answeredOutside) {

    /**
     * The executions whose end was seen.
     *
     * @param latencyNanos the sum over all of them
     */
    public record Ended(long count, long latencyNanos, long longestNanos, Statuses statuses) {}
}
