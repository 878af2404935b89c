package dev.sonde.profile;

import java.util.Map;

/**
 * How much of the application's work belongs to no use case, in a stretch of the profile's time. It comes after the
 * {@link Outcomes} of that stretch.
 *
 * @param nanosByPool running, and waiting in the middle of work. A pool is the threads whose names differ only in their last number, such as {@code worker-*}
 */
public record Unowned(long startNanos, long endNanos, Part cpuNanos, Part statements, Map<String, Long> nanosByPool) {

    /** An amount of the whole application, and how much of it no use case owns. */
    public record Part(long all, long unowned) {
        public static final Part NONE = new Part(0, 0);

        public Part plus(Part other) {
            return new Part(all + other.all, unowned + other.unowned);
        }
    }
}
