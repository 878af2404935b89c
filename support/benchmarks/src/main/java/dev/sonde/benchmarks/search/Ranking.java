package dev.sonde.benchmarks.search;

import dev.sonde.profile.Method;
import dev.sonde.search.TraceRankings;
import java.util.List;

/** The ways to order methods from the same traces. */
enum Ranking {
    CONTRAST("ICA contrast"),
    DIFFERENCE("Difference of means"),
    HEAT("Hottest methods");

    final String title;

    Ranking(String title) {
        this.title = title;
    }

    /** As much of the ranking as {@link Ranks} tells apart. */
    List<Method> head(TraceRankings evidence) {
        List<Method> all = switch (this) {
            case CONTRAST -> evidence.byContrast();
            case DIFFERENCE -> evidence.byDifference();
            case HEAT -> evidence.byHeat();
        };
        return all.stream().limit(Ranks.LAST).toList();
    }
}
