package dev.sonde.profile.jfr;

import dev.sonde.profile.Event;
import dev.sonde.profile.Stack;

/**
 * A sample as a chunk holds it.
 *
 * @param javaThreadId 0 for a thread that Java does not know
 * @param tag of the outermost async-profiler span around the sample, or empty
 * @param ticks the sampler's own clock
 * @param spanNanos for a run of equal samples from a waiting thread, the time that they are spread over; else 0
 * @param value in the event's unit, for all {@code count} observations together
 */
public record JfrSample(
        Event event,
        Stack stack,
        long javaThreadId,
        String thread,
        String tag,
        long ticks,
        long epochNanos,
        long spanNanos,
        long count,
        double value,
        boolean waiting) {}
