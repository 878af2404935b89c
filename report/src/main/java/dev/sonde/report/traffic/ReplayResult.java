package dev.sonde.report.traffic;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.sonde.http.replay.ReplayTimings;
import dev.sonde.http.request.MaskedRequest;
import dev.sonde.http.traffic.ConcurrentRun;
import dev.sonde.http.traffic.Exchange;
import dev.sonde.search.baseline.Work;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The result of a replay. Its fields, with those of the unwrapped parts, are the JSON.
 *
 * @param work what the server did in one run, if that was counted
 */
public record ReplayResult(
        @JsonUnwrapped Times times,
        long requestsSent,
        @JsonUnwrapped Verdict verdict,
        @Nullable Work work,
        List<Step> steps) {
    /** {@code millis} is the median of the measured {@code runs}, and {@code repeatMillis} that of all runs but the first. */
    public record Times(
            double millis, double firstMillis, @Nullable Double repeatMillis, List<Double> runs, boolean timedOut) {}

    /** {@code passed} is null unless the replay was a gate. */
    public record Verdict(
            @Nullable Double budgetMillis, @Nullable Boolean passed, List<String> problems) {}

    /** One request. Users and positions count from 1, and a status is 0 without an answer. */
    public record Step(
            int user, int position, @JsonUnwrapped MaskedRequest request, int status, int savedStatus, double millis) {}

    public static ReplayResult of(ReplayTimings timing, long requestsSent, Verdict verdict, @Nullable Work work) {
        List<ReplayTimings.StepResult> steps = timing.steps();
        Times times = new Times(
                timing.millis(),
                timing.firstMillis(),
                timing.repeatMillis().orElse(null),
                timing.measuredRuns().stream().map(ConcurrentRun::millis).toList(),
                steps.stream().anyMatch(step -> step.exchange().outcome() == Exchange.Outcome.TIMED_OUT));
        return new ReplayResult(
                times,
                requestsSent,
                verdict,
                work,
                steps.stream().map(ReplayResult::step).toList());
    }

    private static Step step(ReplayTimings.StepResult step) {
        return new Step(
                step.user(),
                step.position(),
                MaskedRequest.of(step.saved().request()),
                step.exchange().status(),
                step.saved().status(),
                step.millis());
    }
}
