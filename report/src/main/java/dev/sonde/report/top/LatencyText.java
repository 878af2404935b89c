package dev.sonde.report.top;

import dev.sonde.profile.Location;
import dev.sonde.profile.summary.OutcallCost;
import dev.sonde.profile.summary.TimeSplit;
import dev.sonde.report.text.Amounts;
import dev.sonde.report.text.CodeNames;
import dev.sonde.report.text.TextLines;
import dev.sonde.report.text.TextTable;
import dev.sonde.search.contrast.Tail;
import java.util.ArrayList;
import java.util.List;

/** Says where use cases spend their latency. */
public record LatencyText(TextLines text, int rows, boolean verbose) {

    private static final int METHODS_SHOWN = 5;

    void time(List<TimeSplit> splits) {

        TextTable table = new TextTable(
                        "Mean",
                        "CPU",
                        "Locks",
                        "GC",
                        "Database",
                        "I/O",
                        "Queueing",
                        "Waiting",
                        "Unexplained",
                        "Use case")
                .alignRight(0, 1, 2, 3, 4, 5, 6, 7, 8);
        for (TimeSplit split : splits.stream().limit(rows).toList()) {
            List<String> cells = new ArrayList<>(List.of(millis(split.meanMillis())));
            split.millis()
                    .values()
                    .forEach(part -> cells.add(part == 0 ? "" : Math.round(100 * part / split.meanMillis()) + "%"));
            cells.add(split.useCase());
            table.row(cells.toArray());
        }
        text.section(table);
    }

    public void outbound(List<OutcallCost> costs) {

        TextTable table =
                new TextTable("Time", "Calls", "Each", "Use case", "From", "Statement or route").alignRight(0, 1, 2);
        for (OutcallCost cost : costs.stream().limit(rows).toList()) {
            Double each = cost.callsEach();
            table.row(
                    millis(cost.millis()),
                    Amounts.count((double) cost.calls()),
                    each == null ? "" : Amounts.count(each),
                    cost.useCase(),
                    CodeNames.from(cost.method(), cost.file(), cost.line()),
                    CodeNames.statement(cost.text(), verbose));
        }
        text.section(table);
        if (costs.size() > rows) {
            text.line("and " + Amounts.count((double) costs.size() - rows) + " more (--limit 0 shows all)");
        }
    }

    void tails(List<Tail> tails) {

        for (Tail tail : tails.stream().limit(rows).toList()) {
            text.line(heading(tail));
            TextTable table = new TextTable("Slow", "Typical", "Method").alignRight(0, 1);
            tail.methods().stream()
                    .limit(verbose ? Long.MAX_VALUE : METHODS_SHOWN)
                    .forEach(one -> table.row(
                            millis(one.slowMillis()),
                            millis(one.typicalMillis()),
                            one.method() + CodeNames.place(one.file(), one.line()) + callingLine(one)));
            if (tail.methods().isEmpty()) {
                text.line("No method differs significantly. Record for longer, or with a shorter --interval.");
            } else {
                text.lines(table.lines());
            }
            text.line("");
        }
    }

    private static String callingLine(Tail.Culprit culprit) {
        Location at = culprit.applicationLine();
        return at == null || at.method().equals(culprit.method())
                ? ""
                : CodeNames.applicationLine(culprit.method(), at);
    }

    static String heading(Tail tail) {
        return tail.useCase() + ": " + Amounts.plural(tail.slow(), "slow execution") + " of "
                + millis(tail.slowMillis()) + " against " + tail.typical() + " typical of "
                + millis(tail.typicalMillis());
    }

    private static String millis(double millis) {
        return Amounts.time(1e6 * millis);
    }
}
