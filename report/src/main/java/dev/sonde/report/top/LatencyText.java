package dev.sonde.report.top;

import dev.sonde.common.Amounts;
import dev.sonde.profile.Activity;
import dev.sonde.profile.Location;
import dev.sonde.profile.summary.OutcallCost;
import dev.sonde.profile.summary.TimeSplit;
import dev.sonde.report.text.CodeNames;
import dev.sonde.report.text.TextLines;
import dev.sonde.report.text.TextTable;
import dev.sonde.search.contrast.Tail;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Says where use cases spend their latency. */
public record LatencyText(TextLines text, int rows, boolean verbose) {

    private static final int METHODS_SHOWN = 5;

    private static final int TRACES_SHOWN = 5;

    /** A column of the table of times. One that is not {@code always} there shows only where it reaches half a percent. */
    private record Part(String key, String heading, boolean always) {}

    private static final List<Part> PARTS = List.of(
            new Part(Activity.CPU.word(), "CPU", true),
            new Part(Activity.RUNQUEUE.word(), "Run queue", false),
            new Part(Activity.LOCKS.word(), "Locks", true),
            new Part(Activity.GC.word(), "GC", true),
            new Part(Activity.DATABASE.word(), "Database", true),
            new Part(Activity.IO.word(), "I/O", true),
            new Part(Activity.QUEUEING.word(), "Queueing", true),
            new Part(Activity.WAITING.word(), "Waiting", true),
            new Part(Activity.BLOCKED_LOOP.word(), "Blocked loop", false),
            new Part(TimeSplit.OUTBOUND, "Outbound", false),
            new Part(TimeSplit.THREADLESS, "No thread", false),
            new Part(TimeSplit.UNEXPLAINED, "Unexplained", true));

    /** From this percentage on, the Database column visibly differs from the statements' own time. */
    private static final int NOTED_PERCENT = 5;

    void time(List<TimeSplit> splits) {
        Map<String, TimeSplit> shown = new LinkedHashMap<>();
        splits.stream().limit(rows).forEach(split -> shown.put(split.useCase(), split));
        text.section(table("Use case", shown));
        for (TimeSplit split : shown.values()) {
            long percent = percent(split, Objects.requireNonNullElse(split.runqueueInStatementsMillis(), 0.0));
            if (percent >= NOTED_PERCENT) {
                text.line("The statements of " + split.useCase() + " take " + percent
                        + "% more of its time than Database shows, waiting for a processor.");
            }
        }
    }

    private static TextTable table(String heading, Map<String, TimeSplit> byLabel) {
        List<Part> parts = PARTS.stream()
                .filter(part -> part.always
                        || byLabel.values().stream()
                                .anyMatch(split -> percent(split, split.millis().getOrDefault(part.key, 0.0)) > 0))
                .toList();
        TextTable table = new TextTable(
                        row("Mean", parts.stream().map(Part::heading), heading).toArray(String[]::new))
                .alignRight(IntStream.rangeClosed(0, parts.size()).toArray());
        byLabel.forEach((label, split) -> {
            Stream<String> shares = parts.stream()
                    .map(part -> split.millis().getOrDefault(part.key, 0.0))
                    .map(millis -> millis == 0 ? "" : percent(split, millis) + "%");
            table.row(row(millis(split.meanMillis()), shares, label).toArray());
        });
        return table;
    }

    private static Stream<String> row(String first, Stream<String> middle, String last) {
        return Stream.concat(Stream.concat(Stream.of(first), middle), Stream.of(last));
    }

    private static long percent(TimeSplit split, double millis) {
        return Math.round(100 * millis / split.meanMillis());
    }

    public void outbound(List<OutcallCost> costs) {

        TextTable table =
                new TextTable("Time", "Calls", "Each", "Use case", "From", "Statement or route").alignRight(0, 1, 2);
        for (OutcallCost cost : costs.stream().limit(rows).toList()) {
            Double each = cost.callsEach();
            Double time = cost.millis();
            table.row(
                    time == null ? "unknown" : millis(time),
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
            text.line("Not explained by a method: " + millis(tail.unexplainedMillis())
                    + " of the difference between their means.");
            Tail.Time time = tail.time();
            if (time != null) {
                text.section(
                        table("Executions", new TreeMap<>(Map.of("slow", time.slow(), "typical", time.typical()))));
            }
            traces(tail.traces());
            text.line("");
        }
    }

    private void traces(List<Tail.Trace> traces) {
        TextTable table = new TextTable("Latency", "Began at", "Trace id").alignRight(0, 1);
        traces.stream()
                .limit(verbose ? Long.MAX_VALUE : TRACES_SHOWN)
                .forEach(one -> table.row(millis(one.millis()), millis(1e3 * one.startSeconds()), one.traceId()));
        text.section(table);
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
