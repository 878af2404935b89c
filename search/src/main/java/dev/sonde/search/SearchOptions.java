package dev.sonde.search;

import dev.sonde.common.InputException;
import dev.sonde.common.Setting;
import dev.sonde.search.evolve.Breeding;
import dev.sonde.search.trace.Fitness;
import java.time.Duration;

/**
 * How to search.
 *
 * @param time bounds all phases together, as {@code maxRequests} does
 * @param allowErrors whether to go on when most requests are answered with an error
 * @param maxBytes of a request that the search has changed
 * @param maxLength requests for each user in an input that the search has lengthened
 */
public record SearchOptions(
        Breeding breeding,
        Fitness fitness,
        Duration time,
        long maxRequests,
        boolean allowErrors,
        Reach reach,
        int maxBytes,
        int maxLength) {
    private static final int MOST_BYTES = 16 << 20;

    /** What a search does beside breeding sequences. */
    public enum Reach {
        /** Nothing, as in the paper. */
        SEQUENCES,
        /** It shrinks what it found to the requests that are needed. */
        REQUESTS,
        /** It also grows values, and shrinks them. */
        VALUES
    }

    public SearchOptions {
        if (time.compareTo(Duration.ofSeconds(1)) < 0 || time.compareTo(Duration.ofDays(7)) > 0) {
            throw new InputException(Setting.TIME + " must be from 1s to 7d.");
        }
        if (maxRequests < 1) {
            throw new InputException(Setting.MAX_REQUESTS + " must be at least 1.");
        }
        if (maxBytes < 1 || maxBytes > MOST_BYTES) {
            throw new InputException(Setting.MAX_SIZE + " must be from 1 byte to 16MB.");
        }
    }
}
