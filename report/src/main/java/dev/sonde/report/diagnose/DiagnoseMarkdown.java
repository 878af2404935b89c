package dev.sonde.report.diagnose;

import dev.sonde.diagnose.Problem;
import dev.sonde.report.Answer;
import dev.sonde.report.diagnose.DiagnoseResult.Worded;
import dev.sonde.report.text.CodeNames;
import dev.sonde.report.text.Markdown;
import java.util.ArrayList;
import java.util.List;

/** A diagnosis as a pull-request comment. Whatever may hold the program's own names is in code spans. */
public final class DiagnoseMarkdown {
    /** Keeps a comment short enough to read and to post. */
    private static final int MOST = 10;

    private DiagnoseMarkdown() {}

    public static List<String> lines(Answer<DiagnoseResult> answer) {
        DiagnoseResult result = answer.details();
        int count = result.problems().size();
        List<String> lines = new ArrayList<>(List.of("### "
                + (count == 0 ? answer.headline() : "Sonde found " + count + (count == 1 ? " problem" : " problems"))));
        ProblemWords.verdict(result).forEach(verdict -> lines.addAll(List.of("", "**" + verdict + "**")));
        for (int i = 0; i < Math.min(MOST, count); i++) {
            Worded worded = result.problems().get(i);
            Problem problem = worded.problem();
            lines.addAll(List.of("", "#### " + (i + 1) + ". " + Markdown.code(worded.summary()), ""));
            if (problem.at() != null) {
                lines.add("- At " + Markdown.code(ProblemWords.place(problem)));
            }
            String statement = problem.statement();
            if (statement != null) {
                lines.add("- " + Markdown.code(CodeNames.statement(statement, false)));
            }
            problem.evidence().forEach(sentence -> lines.add("- " + Markdown.code(sentence)));
            lines.add("- **Fix:** " + problem.remedy());
            lines.add("- If it is intended, accept it with " + Markdown.code(worded.acceptAs()));
        }
        if (count > MOST) {
            lines.addAll(List.of("", "And " + (count - MOST) + " more."));
        }
        if (!result.accepted().isEmpty()) {
            lines.addAll(
                    List.of("", "Accepted as intended: " + result.accepted().size() + "."));
        }
        ProblemWords.coverage(result).forEach(sentence -> lines.addAll(List.of("", sentence)));
        answer.warnings().stream()
                .limit(MOST)
                .forEach(warning -> lines.addAll(List.of("", "**Warning:** " + Markdown.code(warning))));
        return lines;
    }
}
