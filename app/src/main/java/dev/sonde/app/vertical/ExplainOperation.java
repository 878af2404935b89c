package dev.sonde.app.vertical;

import dev.sonde.app.Progress;
import dev.sonde.profile.Event;
import dev.sonde.report.Answer;
import dev.sonde.report.vertical.ExplainResult;
import dev.sonde.report.vertical.ExplainText;
import dev.sonde.vertical.explain.Explainer;
import dev.sonde.vertical.explain.Explanation;
import dev.sonde.vertical.trace.LayeredRun;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Finds the slow stretches of a recording, and the layer that likely causes each. */
public final class ExplainOperation {

    private ExplainOperation() {}

    /** The files are a recording, and further runs of the same program that add the metrics which it lacks. */
    public static Answer<ExplainResult> run(List<Path> files, String metric, Progress progress) {
        Answer<ExplainResult> answer =
                explain(files.stream().distinct().map(LayeredRun::read).toList(), metric);
        answer.warnings().forEach(progress::warn);
        return answer;
    }

    /** The same for runs that have been read already. */
    public static Answer<ExplainResult> explain(List<LayeredRun> runs, String metric) {
        Explanation explanation = Explainer.explain(runs, metric);
        Explanation.TooLittleData lack = explanation.tooLittleData();
        Path file = runs.get(0).file();
        List<Answer.NextStep> next = new ArrayList<>();
        if (lack != null && !lack.stretches().isEmpty()) {
            next.add(new Answer.NextStep(
                    "To look into single slow executions", List.of("sonde", "top", file.toString(), "--slow")));
        }
        next.add(Answer.NextStep.of(List.of("sonde", "view", file.toString())));
        // A lack of data is a part of the answer, and so it is no warning beside it.
        List<String> warnings = explanation.warnings().stream()
                .filter(warning -> lack == null || !warning.equals(lack.summary()))
                .toList();
        return new Answer<>(
                ExplainText.headline(explanation),
                new ExplainResult(explanation, file, runs.get(0).info().events().contains(Event.WALL)),
                warnings,
                next);
    }
}
