package dev.sonde.app.search;

import dev.sonde.app.Progress;
import dev.sonde.common.TargetException;
import dev.sonde.record.agent.AgentSession;
import dev.sonde.record.target.Target;
import dev.sonde.report.Answer;
import dev.sonde.report.search.SearchAnswer;
import dev.sonde.search.SearchResult;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A search whose results have been saved.
 *
 * @param report the page, beneath the output folder as that was given
 * @param failure how the target died, if it did; the answer is then partial
 */
public record FinishedSearch(
        Answer<SearchResult> answer, Path report, @Nullable String failure) {
    /** Saves the result. A JVM that is about to be ended keeps its probes, since removing them takes time. */
    static FinishedSearch of(
            SearchResult result, Target target, AgentSession agent, SearchFolder folder, Progress progress) {
        folder.saveResult(result);
        result.warnings().forEach(progress::warn);
        result.unprobed().forEach(one -> progress.detail("no probes in " + one.name() + ": " + one.why()));
        String death = result.course().death();
        String failure = death == null
                ? null
                : death + " The results so far are in " + folder.result().getParent()
                        + ", with the input that was in flight as in-flight.har. "
                        + target.describeEnd();
        // The answer is printed only after this, which can take long enough for a user to press Ctrl-C.
        progress.step("The results are saved in " + folder.result().getParent() + ". "
                + (target.launched() ? "Ending the target." : "Removing the probes."));
        if (target.launched()) {
            agent.abandon();
        }
        return new FinishedSearch(SearchAnswer.of(result, target.launched()), folder.report(), failure);
    }

    public void requireSuccess() {
        if (failure != null) {
            throw new TargetException(failure);
        }
    }
}
