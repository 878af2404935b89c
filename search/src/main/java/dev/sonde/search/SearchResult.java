package dev.sonde.search;

import dev.sonde.http.replay.SavedInput;
import dev.sonde.http.request.Request;
import dev.sonde.profile.Location;
import dev.sonde.search.contrast.Bottleneck;
import dev.sonde.search.contrast.MeanStacks;
import dev.sonde.search.contrast.Outbound;
import dev.sonde.search.evolve.Generation;
import dev.sonde.search.explain.SearchFinding;
import dev.sonde.search.rules.SlowInputRule;
import dev.sonde.search.trace.Fitness;
import dev.sonde.search.trial.Ending;
import dev.sonde.search.trial.TrialSupervisor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a search found. Costs are in the fitness's unit.
 *
 * @param recognised whether each request had a trace of its own, and not merely a window of time
 * @param inputs costliest first
 */
public record SearchResult(
        Fitness fitness,
        Ending ended,
        boolean recognised,
        long requestsSent,
        List<Generation> generations,
        Footing footing,
        List<Bottleneck> bottlenecks,
        List<Outbound> outbound,
        MeanStacks sides,
        List<SearchFinding> findings,
        List<SlowInputRule> rules,
        List<SlowInput> inputs,
        List<Stuck> timeouts,
        List<Cached> cached,
        TrialSupervisor.@Nullable Death death,
        List<String> warnings) {
    /** What the contrast rests on. {@code slow} and {@code fast} are the median costs of the sides. */
    public record Footing(
            int requests,
            int measuredRequests,
            int grownRequests,
            int slowRequests,
            int unsureRequests,
            int slowTraces,
            int fastTraces,
            long samples,
            double threshold,
            double slow,
            double fast) {}

    /** An input with the median, least and greatest cost of its runs, and the median run's elapsed time. */
    public record SlowInput(
            SavedInput input, double cost, double low, double high, int runs, double elapsedMillis, boolean timedOut) {}

    /** A request that timed out, with its stack then, innermost first, and the input that led to it. */
    public record Stuck(Request request, List<Location> stack, SavedInput input) {}

    /** A request whose repeats are much cheaper than its first time, with the method that cost most then. */
    public record Cached(Request request, double first, double repeat, String method) {}
}
