package dev.sonde.report.vertical;

import dev.sonde.common.Amounts;
import dev.sonde.profile.Event;
import dev.sonde.report.text.Printable;
import dev.sonde.report.text.TextTable;
import dev.sonde.vertical.trace.SpecResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a specification measured, for the terminal. */
public final class SpecText {
    private SpecText() {}

    public static List<String> lines(SpecResult result) {
        List<String> lines = new ArrayList<>(List.of("Specification " + result.name()
                + ("kernel".equals(result.threadSwitch()) ? ", with the kernel's context switches" : "")));
        result.events().forEach(event -> add("event", event, lines));
        result.intervals().forEach(interval -> add("interval", interval, lines));
        if (!result.metrics().isEmpty()) {
            lines.addAll(List.of("", "computed metrics"));
            add(result.metrics(), lines);
        }
        lines.add("");
        for (SpecResult.Verdict verdict : result.assertions()) {
            lines.add(Printable.line(verdict.outcome().toUpperCase(Locale.ROOT) + ": " + verdict.text() + " (line "
                    + verdict.line() + "; " + verdict.detail() + ")"));
        }
        return lines;
    }

    private static void add(String kind, SpecResult.Table table, List<String> lines) {
        Long count = table.count();
        Long unended = table.unended();
        lines.add("");
        lines.add(Printable.line(kind + " " + table.name() + ": "
                + (count == null ? "unavailable (" + table.unavailable() + ")" : Amounts.plural(count, "time"))
                + (unended == null || unended == 0
                        ? ""
                        : ", and " + Amounts.plural(unended, "start") + " without an end")));
        add(
                table.attributes().stream()
                        .filter(column -> column.values() > 0 || column.unavailable() != null)
                        .toList(),
                lines);
    }

    private static void add(List<SpecResult.Column> columns, List<String> lines) {
        TextTable numbers = new TextTable("", "mean", "median", "p99", "max", "sum", "").alignRight(1, 2, 3, 4, 5);
        List<String> others = new ArrayList<>();
        for (SpecResult.Column column : columns) {
            SpecResult.Statistics of = column.statistics();
            Map<String, Long> commonest = column.commonest();
            DoubleFunction<String> shown =
                    value -> MetricWords.amount(value, column.name().equals("duration") ? Event.NANOSECONDS : "count");
            if (column.unavailable() != null) {
                others.add(column.name() + ": unavailable (" + column.unavailable() + ")");
            } else if (of != null) {
                numbers.row(
                        column.name(),
                        shown.apply(of.mean()),
                        shown.apply(of.median()),
                        shown.apply(of.p99()),
                        shown.apply(of.max()),
                        shown.apply(of.sum()),
                        column.interpolated() == 0
                                ? ""
                                : Amounts.count((double) column.interpolated()) + " interpolated");
            } else {
                others.add(column.name() + ": "
                        + (commonest == null
                                ? "no values"
                                : commonest.entrySet().stream()
                                        .map(value -> value.getKey() + " (" + value.getValue() + ")")
                                        .collect(Collectors.joining(", "))));
            }
        }
        Stream.concat(others.size() == columns.size() ? Stream.empty() : numbers.lines().stream(), others.stream())
                .forEach(line -> lines.add("  " + Printable.line(line)));
    }
}
