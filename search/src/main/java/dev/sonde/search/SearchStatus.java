package dev.sonde.search;

import dev.sonde.search.evolve.Generation;
import java.time.Duration;
import java.util.List;

/** Where a search stands. {@code generations} holds the finished ones. */
public record SearchStatus(Phase phase, List<Generation> generations, long requestsSent, Duration timeLeft) {
    /** The stages of a search, in order. */
    public enum Phase {
        WARMING_UP,
        EVOLVING,
        GROWING,
        MEASURING_AGAIN,
        EXPLAINING
    }
}
