package dev.sonde.report.top;

import dev.sonde.common.Amounts;
import dev.sonde.profile.Statuses;
import dev.sonde.profile.summary.Summary;
import dev.sonde.profile.summary.UnownedWork;
import dev.sonde.profile.summary.UseCaseCost;
import dev.sonde.report.text.TextLines;
import dev.sonde.report.text.TextTable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Says how requests were answered, and how much of the application's work belongs to no use case. */
public final class OutcomesText {
    private OutcomesText() {}

    static void of(Summary summary, int rows, TextLines text) {
        Map<String, Statuses> statuses = new LinkedHashMap<>();
        for (UseCaseCost cost : summary.useCases().stream().limit(rows).toList()) {
            if (cost.statuses() != null) {
                statuses.put(cost.name(), cost.statuses());
            }
        }
        text.section(statuses(statuses));
        UnownedWork unowned = summary.unowned();
        if (unowned != null) {
            text.line("").line(sentence(unowned));
        }
    }

    /** A row for each use case, and a column for each class that occurs. */
    public static TextTable statuses(Map<String, Statuses> byUseCase) {
        Set<String> words = byUseCase.values().stream()
                .reduce(Statuses.NONE, Statuses::plus)
                .byWord()
                .keySet();
        TextTable table = new TextTable(
                        Stream.concat(words.stream(), Stream.of("Use case")).toArray(String[]::new))
                .alignRight(IntStream.range(0, words.size()).toArray());
        byUseCase.forEach((name, statuses) -> {
            Map<String, Long> counts = statuses.byWord();
            Stream<String> cells = words.stream()
                    .map(counts::get)
                    .map(count -> count == null ? "" : Amounts.count(count.doubleValue()));
            table.row(Stream.concat(cells, Stream.of(name)).toArray());
        });
        return table;
    }

    private static String sentence(UnownedWork unowned) {
        List<String> parts = new ArrayList<>();
        if (unowned.allCpuMillis() > 0) {
            parts.add(
                    Math.round(100 * unowned.cpuMillis() / unowned.allCpuMillis()) + "% of the application's CPU time");
        }
        if (unowned.allStatements() > 0) {
            parts.add(Amounts.count((double) unowned.statements()) + " of "
                    + Amounts.plural(unowned.allStatements(), "statement"));
        }
        return "In no use case: " + String.join(" and ", parts)
                + (unowned.threads().isEmpty() ? "" : " (threads " + String.join(", ", unowned.threads()) + ")");
    }
}
