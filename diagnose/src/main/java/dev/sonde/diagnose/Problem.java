package dev.sonde.diagnose;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.sonde.profile.Location;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One cause of lost time.
 *
 * @param useCase the one that loses most by it; empty for work outside use cases
 * @param at the application's line or, where it has none, a library's; null if the problem has no place in the code
 * @param title what it is, without figures, such as "N+1 queries"
 * @param statement the text of the statement or the route of the call, if it is about one
 * @param brings the other kinds of problem that follow from it, and are among its evidence
 * @param alsoIn the other use cases that lose time by it
 */
@JsonPropertyOrder({"kind", "useCase", "at", "stake", "remedy"})
public record Problem(
        ProblemKind kind,
        String useCase,
        @JsonUnwrapped @Nullable Location at,
        @JsonUnwrapped Stake stake,
        String remedy,
        String title,
        @Nullable String statement,
        List<String> evidence,
        List<ProblemKind> brings,
        List<String> alsoIn,
        @JsonUnwrapped Source source) {
    /** Whether it is of that kind, or brings one about. */
    public boolean involves(ProblemKind other) {
        return kind == other || brings.contains(other);
    }

    /**
     * The time that is at stake.
     *
     * @param millis for one execution of the use case, on average; null where executions, or its calls, were not timed
     * @param lowMillis with {@code highMillis}, its 95% interval from the number of samples; null if it was not sampled
     * @param latencyMillis the use case's mean
     * @param share of all use cases' time
     * @param calls how often an execution that has the problem makes its statement or call
     */
    public record Stake(
            @Nullable Double millis,
            @Nullable Double lowMillis,
            @Nullable Double highMillis,
            @Nullable Double latencyMillis,
            double share,
            @Nullable Double calls) {}

    /**
     * Where it shows.
     *
     * @param event the samples that show it best; null if they are not in the file
     * @param startSeconds with {@code endSeconds}, when it happened; null if it is steady
     */
    public record Source(
            @JsonIgnore Path recording,
            @Nullable String event,
            @Nullable Double startSeconds,
            @Nullable Double endSeconds) {}
}
