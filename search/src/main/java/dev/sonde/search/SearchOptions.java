package dev.sonde.search;

import dev.sonde.core.InputException;
import dev.sonde.search.evolve.Breeding;
import dev.sonde.search.trace.Fitness;
import java.time.Duration;

/**
 * How to search.
 *
 * @param time bounds warm-up, evolution and the measuring of leaders together, as {@code maxRequests} does
 * @param allowErrors whether to go on when most requests are answered with an error
 */
public record SearchOptions(Breeding breeding, Fitness fitness, Duration time, long maxRequests, boolean allowErrors) {
    public SearchOptions {
        if (time.compareTo(Duration.ofSeconds(1)) < 0 || time.compareTo(Duration.ofDays(7)) > 0) {
            throw new InputException("--time must be from 1s to 7d.");
        }
        if (maxRequests < 1) {
            throw new InputException("--max-requests must be at least 1.");
        }
    }
}
