package dev.sonde.cli;

import dev.sonde.common.ShellWords;
import dev.sonde.diff.Comparison;
import dev.sonde.diff.DiffFinding;
import dev.sonde.report.text.Printable;
import dev.sonde.report.text.TextTable;
import java.util.List;
import java.util.function.Function;

/** A comparison for the terminal. */
final class DiffText {
    private static final int USE_CASE_ROWS = 20;

    private DiffText() {}

    static void print(Comparison comparison, DiffWords words, Function<DiffFinding, List<String>> more, Output output) {
        output.line(words.verdict() + ".");
        findings("Regressions", comparison.regressions(), words, output);
        findings("Improvements", comparison.improvements(), words, output);
        if (!comparison.moved().isEmpty()) {
            output.line("");
            output.line(Printable.line("Cost only moved to or from: " + String.join(", ", comparison.moved())));
        }
        output.line("");
        TextTable table = new TextTable(DiffWords.USE_CASE_HEADINGS.toArray(String[]::new));
        int rows = output.isVerbose() ? Integer.MAX_VALUE : USE_CASE_ROWS;
        comparison.useCases().stream()
                .limit(rows)
                .forEach(useCase -> table.row(words.cells(useCase, name -> name).toArray()));
        output.table(table);
        if (comparison.useCases().size() > rows) {
            output.line("The costliest " + rows + " use cases; --verbose lists all.");
        }
        output.line("");
        words.remainders(Printable::line).stream().limit(rows).forEach(output::line);
        output.line(words.footing(Printable::line));
        words.sensitivity().forEach(output::line);
        comparison.regressions().stream()
                .filter(finding ->
                        finding.place() != DiffFinding.Place.EVERYWHERE && finding.place() != DiffFinding.Place.GC)
                .findFirst()
                .map(more)
                .ifPresent(next -> output.line(Printable.line("Next: " + ShellWords.join(next))));
    }

    private static void findings(String title, List<DiffFinding> findings, DiffWords words, Output output) {
        if (findings.isEmpty()) {
            return;
        }
        output.line("");
        output.line(title + ", as a part of the use case's cost before");
        for (DiffFinding finding : findings) {
            output.line("%9s  %s".formatted(DiffWords.signed(finding.change()), Printable.line(finding.method())));
            String indent = " ".repeat(11);
            output.line(indent + "in " + words.where(finding, Printable::line) + "; 95% interval "
                    + DiffWords.interval(finding.low(), finding.high())
                    + (finding.timing() == null ? "; samples " : "; timed ")
                    + DiffWords.samples(finding.samplesBefore(), finding.samplesAfter()));
            output.line(indent + DiffWords.explanation(finding, Printable::line));
        }
    }
}
