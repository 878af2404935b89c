package dev.sonde.cli;

import dev.sonde.profile.summary.OutcallCost;
import dev.sonde.profile.summary.TimeSplit;
import dev.sonde.report.text.Amounts;
import dev.sonde.report.text.Printable;
import dev.sonde.report.text.TextTable;
import dev.sonde.search.contrast.Tail;
import java.util.ArrayList;
import java.util.List;

/** Prints where use cases spend their latency. */
record LatencyText(Output output, int rows) {
    private static final int STATEMENT_CHARS = 110;
    private static final int CULPRITS = 5;

    void time(List<TimeSplit> splits) {
        if (splits.isEmpty()) {
            return;
        }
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
        output.line("");
        output.table(table);
    }

    void outbound(List<OutcallCost> costs) {
        if (costs.isEmpty()) {
            return;
        }
        TextTable table =
                new TextTable("Time", "Calls", "Each", "Use case", "From", "Statement or route").alignRight(0, 1, 2);
        for (OutcallCost cost : costs.stream().limit(rows).toList()) {
            Double each = cost.callsEach();
            table.row(
                    millis(cost.millis()),
                    Amounts.count((double) cost.calls()),
                    each == null ? "" : Amounts.count(each),
                    cost.useCase(),
                    from(cost.method(), cost.file(), cost.line()),
                    statement(cost.text(), output.isVerbose()));
        }
        output.line("");
        output.table(table);
        if (costs.size() > rows) {
            output.line("and " + Amounts.count((double) costs.size() - rows) + " more (--limit 0 shows all)");
        }
    }

    void tails(List<Tail> tails) {
        if (tails.isEmpty()) {
            output.line("No use case has a tail: no kept execution took twice as long as the median.");
        }
        for (Tail tail : tails.stream().limit(rows).toList()) {
            output.line(Printable.line(tail.useCase() + ": " + Amounts.plural(tail.slow(), "slow execution") + " of "
                    + millis(tail.slowMillis()) + " against " + tail.typical() + " typical of "
                    + millis(tail.typicalMillis())));
            TextTable table = new TextTable("Slow", "Typical", "Method").alignRight(0, 1);
            tail.methods().stream()
                    .limit(output.isVerbose() ? Long.MAX_VALUE : CULPRITS)
                    .forEach(one -> table.row(
                            millis(one.slowMillis()),
                            millis(one.typicalMillis()),
                            one.method() + SearchWords.place(one.file(), one.line())));
            if (tail.methods().isEmpty()) {
                output.line("No method differs significantly. Record for longer, or with a shorter --interval.");
            } else {
                output.table(table);
            }
            output.line("");
        }
    }

    /** As in "3 to 212 queries". */
    static String calls(double before, double after, boolean sql) {
        return Amounts.count(before) + " to " + Amounts.count(after) + (sql ? " queries" : " calls");
    }

    static String from(String method, String file, int line) {
        return (file.isEmpty() ? SearchWords.shortName(method) : file) + (line > 0 ? ":" + line : "");
    }

    /** A long one loses its middle, since its table and its condition come last. */
    static String statement(String text, boolean whole) {
        if (text.isEmpty()) {
            return "(hidden by the fleet's key)";
        }
        return whole || text.length() <= STATEMENT_CHARS
                ? text
                : text.substring(0, STATEMENT_CHARS / 4) + " ... "
                        + text.substring(text.length() - 3 * STATEMENT_CHARS / 4);
    }

    private static String millis(double millis) {
        return Amounts.time(1e6 * millis);
    }
}
