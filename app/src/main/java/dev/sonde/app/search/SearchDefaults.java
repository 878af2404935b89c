package dev.sonde.app.search;

import dev.sonde.search.SearchOptions;
import dev.sonde.search.evolve.Breeding;
import dev.sonde.search.evolve.Strategy;
import dev.sonde.search.trace.Fitness;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/** How a search runs where nobody says otherwise. */
public final class SearchDefaults {
    private static final int GROWN_LENGTH = 32;
    private static final int MAX_BYTES = 64 << 10;

    private SearchDefaults() {}

    /** A random one that is short enough to type again. */
    public static long newSeed() {
        return ThreadLocalRandom.current().nextInt(1_000_000);
    }

    /** A search of one minute, with the paper's genetic settings and a new seed. */
    public static SearchOptions options() {

        return new SearchOptions(
                new Breeding(Strategy.GENETIC, 1, 4, 30, 30, new Breeding.Operators(3, 0.3, 0.1), 5, newSeed()),
                Fitness.TIME,
                Duration.ofMinutes(1),
                Long.MAX_VALUE,
                false,
                SearchOptions.Reach.VALUES,
                MAX_BYTES,
                GROWN_LENGTH);
    }
}
