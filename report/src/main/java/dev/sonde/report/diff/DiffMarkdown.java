package dev.sonde.report.diff;

import dev.sonde.common.Amounts;
import dev.sonde.diff.Comparison;
import dev.sonde.diff.DiffFinding;
import dev.sonde.report.Answer;
import dev.sonde.report.text.Markdown;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A comparison as a pull-request comment. Foreign text is in code spans, where no markup, link or mention works. */
public final class DiffMarkdown {
    /** Keeps a comment short enough to read and to post. */
    private static final int ROWS = 20;

    private DiffMarkdown() {}

    public static List<String> lines(Answer<Comparison> answer) {
        Comparison comparison = answer.details();
        DiffWords words = new DiffWords(comparison);
        List<String> lines = new ArrayList<>(List.of("### " + words.verdict()));
        findings("Regression", comparison.regressions(), words, lines);
        findings("Improvement", comparison.improvements(), words, lines);
        table(
                DiffWords.USE_CASE_HEADINGS,
                comparison.useCases().stream()
                        .map(useCase -> words.cells(useCase, Markdown::code))
                        .toList(),
                lines);
        words.remainders(Markdown::code).stream().limit(ROWS).forEach(sentence -> lines.addAll(List.of("", sentence)));
        lines.add("");
        lines.add("A change is a part of its use case's cost before. " + words.basis(Markdown::code));
        lines.addAll(words.sensitivity());
        answer.warnings().stream()
                .limit(ROWS)
                .forEach(warning -> lines.addAll(List.of("", "**Warning:** " + Markdown.code(warning))));
        return lines;
    }

    private static void findings(String kind, List<DiffFinding> findings, DiffWords words, List<String> lines) {
        table(
                List.of(kind, "Use case", "Change", "95% interval", "Evidence", "Where"),
                findings.stream()
                        .map(finding -> List.of(
                                Markdown.code(finding.method()),
                                words.where(finding, Markdown::code),
                                Amounts.signedPercent(finding.change()),
                                DiffWords.interval(
                                        finding.size().low(), finding.size().high()),
                                DiffWords.samples(finding),
                                DiffWords.explanation(finding, Markdown::code)))
                        .toList(),
                lines);
    }

    private static void table(List<String> headings, List<List<String>> rows, List<String> lines) {
        if (rows.isEmpty()) {
            return;
        }
        lines.addAll(List.of("", row(headings), row(Collections.nCopies(headings.size(), "---"))));
        rows.stream().limit(ROWS).map(DiffMarkdown::row).forEach(lines::add);
        if (rows.size() > ROWS) {
            lines.addAll(List.of("", "And " + (rows.size() - ROWS) + " more."));
        }
    }

    /** A bar ends a cell even inside a code span. Backslashes before it are doubled, lest they undo its escape. */
    private static String row(List<String> cells) {
        List<String> escaped = cells.stream()
                .map(cell -> cell.replaceAll("(\\\\*+)\\|", "$1$1\\\\|"))
                .toList();
        return "| " + String.join(" | ", escaped) + " |";
    }
}
