package dev.sonde.search;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.Nulls;
import dev.sonde.http.request.MaskedRequest;
import dev.sonde.profile.Location;
import dev.sonde.search.contrast.Bottleneck;
import dev.sonde.search.contrast.Outbound;
import dev.sonde.search.evolve.Generation;
import dev.sonde.search.evolve.Strategy;
import dev.sonde.search.explain.SearchFinding;
import dev.sonde.search.rules.SlowInputRule;
import dev.sonde.search.trace.Fitness;
import dev.sonde.search.trial.Ending;
import dev.sonde.search.trial.InputFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a search found. Its fields, with those of the unwrapped parts, are {@code result.json} as docs/search.md describes
 * it. Costs are in the fitness's unit. It holds no secret; the inputs themselves are in the files that it names.
 *
 * @param unprobed the classes and methods that got no probes
 */
public record SearchResult(
        @JsonUnwrapped Setup setup,
        @JsonUnwrapped Course course,
        @JsonUnwrapped Causes causes,
        @JsonUnwrapped NotableInputs notable,
        @JsonUnwrapped Saved saved,
        List<Unprobed> unprobed,
        List<String> warnings) {
    public static final String KIND = "search";

    /**
     * What was searched, and how.
     *
     * @param subject the method, if one was searched in place of a server
     */
    public record Setup(
            String kind,
            String url,
            @Nullable String subject,
            Strategy strategy,
            Fitness fitness,
            @JsonSetter(nulls = Nulls.FAIL) String unit,
            long seed) {}

    /**
     * How the search went.
     *
     * @param recognised whether each request had a trace of its own, and not merely a window of time
     * @param death how it showed that the target had died, if it did
     */
    public record Course(
            @JsonSetter(nulls = Nulls.FAIL) Ending ended,
            boolean recognised,
            long requestsSent,
            List<Generation> generations,

            @JsonProperty("footing") @JsonSetter(nulls = Nulls.FAIL)
            Evidence evidence,

            @JsonIgnore @Nullable String death) {}

    /** What the contrast rests on. {@code slow} and {@code fast} are the median costs of the sides. */
    public record Evidence(
            @JsonUnwrapped RequestTally tally,
            int slowTraces,
            int fastTraces,
            long samples,
            double threshold,
            double slow,
            double fast) {}

    /**
     * Counts of distinct requests.
     *
     * @param grownRequests those that the search made by changing values
     * @param unsureRequests those that looked slow, with too few measurements to be sure
     */
    public record RequestTally(
            int requests, int measuredRequests, int grownRequests, int slowRequests, int unsureRequests) {}

    /** Why the slow requests are slow. Each list begins with the worst. */
    public record Causes(
            List<Bottleneck> bottlenecks,
            List<Outbound> outbound,
            List<SearchFinding> findings,
            List<SlowInputRule> rules) {}

    /**
     * The inputs and requests that stood out.
     *
     * @param inputs the costliest, worst first
     * @param inFlight what was being sent when the target died
     */
    public record NotableInputs(
            List<SlowInput> inputs,
            List<TimedOut> timeouts,
            List<Cached> cached,
            @Nullable InputFile inFlight) {}

    /** An input with the median ({@code millis}), least and greatest cost of its runs, and the median run's elapsed time. */
    public record SlowInput(
            double millis,
            double low,
            double high,
            int runs,
            double elapsedMillis,
            boolean timedOut,
            @JsonUnwrapped InputFile input) {}

    /** A request that timed out, with its stack then, innermost first, and the file of the input that led to it. */
    public record TimedOut(
            MaskedRequest request,
            List<Location> stack,
            @JsonSetter(nulls = Nulls.FAIL) String file) {}

    /** A request whose repeats are much cheaper than its first time, with the method that cost most then. */
    public record Cached(MaskedRequest request, double first, double repeat, String method) {}

    /**
     * The other files of the search, and what a replay of its inputs needs.
     *
     * @param placeholders the environment variables that hold the inputs' secrets
     */
    public record Saved(
            List<String> placeholders,
            List<String> replayFlags,
            @Nullable String report,
            @Nullable String stacksFile) {}

    /** A class or a method, and the reason that the agent left it alone. */
    public record Unprobed(String name, String why) {}
}
