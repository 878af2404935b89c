package dev.sonde.profile.jfr;

import dev.sonde.profile.Event;
import dev.sonde.profile.Stack;

/**
 * A sample as a chunk holds it.
 *
 * @param tag of the outermost async-profiler span around the sample, or empty
 * @param value in the event's unit, for all {@code count} observations together
 */
public record JfrSample(
        Event event,
        Stack stack,
        SampledThread thread,
        String tag,
        Time time,
        long count,
        double value,
        boolean waiting) {
    /** A thread of the recording. Its {@code javaId} is 0 if Java does not know it, and {@code osId} is the kernel's. */
    public record SampledThread(String name, long javaId, long osId, boolean virtual) {}

    /**
     * When a sample was taken.
     *
     * @param ticks on the sampler's own clock
     * @param spanNanos for a run of equal samples from a waiting thread, the time that they are spread over; else 0
     */
    public record Time(long ticks, long epochNanos, long spanNanos) {}
}
