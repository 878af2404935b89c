package dev.sonde.profile;

import java.util.Map;

/**
 * What the threads of one use case did in a stretch of the profile's time, in nanoseconds by {@link Activity#word}.
 *
 * @param own of the threads on which executions began
 * @param handed of the threads that were handed work, with the time that this work waited for them
 */
public record Spending(
        String useCase, long startNanos, long endNanos, Map<String, Long> own, Map<String, Long> handed, Held held) {

    /**
     * How long the executions held threads. These times are exact, where the activities are sampled.
     *
     * @param attendedNanos the time in which an execution had at least one thread, or was queued for one
     */
    public record Held(long ownNanos, long handedNanos, long attendedNanos) {
        public static final Held UNKNOWN = new Held(0, 0, 0);

        public Held plus(Held other) {
            return new Held(
                    ownNanos + other.ownNanos, handedNanos + other.handedNanos, attendedNanos + other.attendedNanos);
        }
    }
}
