package dev.sonde.diagnose;

import dev.sonde.profile.Activity;
import dev.sonde.profile.Stack;
import java.util.Collection;

/**
 * The time that one use case spent at one stack.
 *
 * @param nanos if it was running, with its part of the wait for a processor that the JVM's own threads caused
 */
record StackTime(Stack stack, Activity activity, boolean running, double nanos, long samples) {
    StackTime times(double factor) {
        return new StackTime(stack, activity, running, factor * nanos, samples);
    }

    static double nanosOf(Collection<StackTime> times) {
        return times.stream().mapToDouble(StackTime::nanos).sum();
    }

    static long samplesOf(Collection<StackTime> times) {
        return times.stream().mapToLong(StackTime::samples).sum();
    }
}
