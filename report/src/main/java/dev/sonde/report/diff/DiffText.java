package dev.sonde.report.diff;

import dev.sonde.common.Amounts;
import dev.sonde.diff.Comparison;
import dev.sonde.diff.DiffFinding;
import dev.sonde.report.Answer;
import dev.sonde.report.text.TextLines;
import dev.sonde.report.text.TextTable;
import java.util.List;

/** A comparison for the terminal. */
public final class DiffText {
    private static final int USE_CASE_ROWS = 20;

    private DiffText() {}

    public static List<String> lines(Answer<Comparison> answer, boolean verbose) {
        Comparison comparison = answer.details();
        DiffWords words = new DiffWords(comparison);
        TextLines text = new TextLines().line(answer.headline());
        findings("Regressions", comparison.regressions(), words, text);
        findings("Improvements", comparison.improvements(), words, text);
        if (!comparison.moved().isEmpty()) {
            text.line("").line("Cost only moved to or from: " + String.join(", ", comparison.moved()));
        }
        TextTable table = new TextTable(DiffWords.USE_CASE_HEADINGS.toArray(String[]::new));
        int rows = verbose ? Integer.MAX_VALUE : USE_CASE_ROWS;
        comparison.useCases().stream()
                .limit(rows)
                .forEach(useCase -> table.row(words.cells(useCase, name -> name).toArray()));
        text.line("").lines(table.lines());
        if (comparison.useCases().size() > rows) {
            text.line("The costliest " + rows + " use cases; --verbose lists all.");
        }
        text.line("");
        words.remainders(name -> name).stream().limit(rows).forEach(text::line);
        return text.line(words.basis(name -> name))
                .lines(words.sensitivity())
                .next(answer.next())
                .toList();
    }

    private static void findings(String title, List<DiffFinding> findings, DiffWords words, TextLines text) {
        if (findings.isEmpty()) {
            return;
        }
        text.line("").line(title + ", as a part of the use case's cost before");
        String indent = " ".repeat(11);
        for (DiffFinding finding : findings) {
            text.line("%9s  %s".formatted(Amounts.signedPercent(finding.change()), finding.method()));
            text.line(indent + "in " + words.where(finding, name -> name) + "; 95% interval "
                    + DiffWords.interval(finding.size().low(), finding.size().high())
                    + "; " + DiffWords.samples(finding));
            text.line(indent + DiffWords.explanation(finding, name -> name));
        }
    }
}
