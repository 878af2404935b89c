package dev.sonde.report.diagnose;

import dev.sonde.common.ShellWords;
import dev.sonde.diagnose.Problem;
import dev.sonde.report.Answer;
import dev.sonde.report.diagnose.DiagnoseResult.Worded;
import dev.sonde.report.text.CodeNames;
import dev.sonde.report.text.TextLines;
import java.util.List;

/** A diagnosis for a terminal. */
public final class DiagnoseText {
    private static final int IN_FULL = 5;

    private DiagnoseText() {}

    public static List<String> lines(Answer<DiagnoseResult> answer, boolean verbose) {
        DiagnoseResult result = answer.details();
        TextLines text = new TextLines();
        if (result.problems().isEmpty()) {
            text.line(answer.headline()).line("");
        }
        for (int i = 0; i < result.problems().size(); i++) {
            Worded worded = result.problems().get(i);
            text.line((i + 1) + ". " + worded.summary());
            if (i < IN_FULL || verbose) {
                details(worded, result.passed() != null || verbose, verbose, text);
            }
            if (i < IN_FULL || verbose || i == result.problems().size() - 1) {
                text.line("");
            }
        }
        result.accepted().forEach(one -> text.line("Accepted: " + one.summary() + "."));
        return text.lines(ProblemWords.coverage(result))
                .lines(ProblemWords.verdict(result))
                .next(answer.next())
                .toList();
    }

    private static void details(Worded worded, boolean withAccept, boolean verbose, TextLines text) {
        Problem problem = worded.problem();
        row("at", ProblemWords.place(problem), text);
        String statement = problem.statement();
        if (statement != null) {
            row("call", CodeNames.statement(statement, verbose), text);
        }
        for (int i = 0; i < problem.evidence().size(); i++) {
            row(i == 0 ? "why" : "", problem.evidence().get(i), text);
        }
        row(problem.evidence().isEmpty() ? "why" : "", ProblemWords.stake(problem), text);
        row("fix", problem.remedy(), text);
        row("more", ShellWords.join(worded.more()), text);
        row("accept", withAccept ? worded.acceptAs() : "", text);
    }

    private static void row(String label, String value, TextLines text) {
        if (!value.isEmpty()) {
            text.line("   %-7s %s".formatted(label, value));
        }
    }
}
