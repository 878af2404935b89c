package dev.sonde.report.page;

import dev.sonde.common.ShellWords;
import dev.sonde.diagnose.Problem;
import dev.sonde.diagnose.ProblemKind;
import dev.sonde.profile.Location;
import dev.sonde.report.Answer;
import dev.sonde.report.diagnose.DiagnoseResult;
import dev.sonde.report.diagnose.DiagnoseResult.Worded;
import dev.sonde.report.diagnose.ProblemWords;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What {@code views/problems.js} shows: a diagnosis in the terminal's words. */
public record ProblemsDocument(
        String headline, List<Shown> problems, List<Shown> accepted, List<String> coverage, List<String> warnings) {
    /**
     * One problem.
     *
     * @param document the title of the documents that hold its evidence
     */
    record Shown(
            ProblemKind kind,
            String summary,
            String useCase,
            @Nullable Location at,
            @Nullable String statement,
            List<String> evidence,
            String stake,
            double share,
            List<String> alsoIn,
            String remedy,
            String command,
            String acceptAs,
            String document,
            Problem.Source source) {
        static Shown of(Worded worded, Function<Path, String> titles) {
            Problem problem = worded.problem();
            return new Shown(
                    problem.kind(),
                    worded.summary(),
                    problem.useCase(),
                    problem.at(),
                    problem.statement(),
                    problem.evidence(),
                    ProblemWords.stake(problem),
                    problem.stake().share(),
                    problem.alsoIn(),
                    problem.remedy(),
                    ShellWords.join(worded.more()),
                    worded.acceptAs(),
                    titles.apply(problem.source().recording()),
                    problem.source());
        }
    }

    /** {@code titles} gives the title of a file's other documents. */
    public static PageDocument of(Answer<DiagnoseResult> answer, Function<Path, String> titles) {
        DiagnoseResult result = answer.details();
        List<Path> files = result.recordings();
        ProblemsDocument content = new ProblemsDocument(
                answer.headline(),
                result.problems().stream().map(one -> Shown.of(one, titles)).toList(),
                result.accepted().stream().map(one -> Shown.of(one, titles)).toList(),
                ProblemWords.coverage(result),
                answer.warnings());
        String title = files.size() == 1 ? titles.apply(files.get(0)) : files.size() + " profiles";
        return new PageDocument("problems", title, content, List.of());
    }
}
