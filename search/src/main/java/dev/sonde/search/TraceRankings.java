package dev.sonde.search;

import dev.sonde.profile.Method;
import dev.sonde.search.contrast.Bottlenecks;
import java.util.List;

/** The traces so far, ranked in the search's own way and in the two plain ways that it is compared with. Worst first. */
public record TraceRankings(Bottlenecks bottlenecks, long icaSeed) {
    public List<Method> byContrast() {
        return bottlenecks.byContrast(icaSeed);
    }

    /** By the mean cost in a slow trace less that in a fast one, with no test of significance. */
    public List<Method> byDifference() {
        return bottlenecks.byDifference();
    }

    /** By own cost in all traces together, as a flat profile would. */
    public List<Method> byHeat() {
        return bottlenecks.byHeat();
    }
}
