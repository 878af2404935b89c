package dev.sonde.report.fleet;

import dev.sonde.common.Amounts;
import dev.sonde.fleet.query.Coverage;
import dev.sonde.report.Answer;
import dev.sonde.report.text.TextLines;
import dev.sonde.report.text.TextTable;
import java.util.List;
import java.util.Locale;

/** The headline and the text of the code that a fleet's slices have covered. */
public final class FleetCoverageText {

    private static final int ROWS = 20;

    private FleetCoverageText() {}

    public static String headline(Coverage coverage) {
        return String.format(
                Locale.ROOT,
                "The slices of %s have covered %.1f%% of the buckets of classes. Not covered: %,d of the %,d classes %s.",
                Amounts.plural(coverage.instances(), "instance"),
                100 * coverage.covered(),
                coverage.uncoveredClasses(),
                coverage.classes(),
                coverage.codeTable() ? "in the code table" : "seen so far; sonde symbols adds the rest");
    }

    public static List<String> lines(Answer<CollectorReply<Coverage>> answer, boolean verbose) {
        Coverage coverage = answer.details().value();
        long rows = verbose ? Long.MAX_VALUE : ROWS;
        TextTable useCases = new TextTable("Covered", "Use case").alignRight(0);
        coverage.useCases().stream()
                .limit(rows)
                .forEach(one -> useCases.row(
                        String.format(Locale.ROOT, "%.1f%%", 100 * one.covered()),
                        one.useCase().isEmpty() ? "(outside use cases)" : one.useCase()));
        TextTable classes = new TextTable("Methods", "Largest classes that are not covered").alignRight(0);
        coverage.uncovered().stream().limit(rows).forEach(code -> classes.row(code.methods(), code.name()));
        return new TextLines()
                .line(answer.headline())
                .line("")
                .lines(useCases.lines())
                .section(classes)
                .toList();
    }
}
