package dev.sonde.report.fleet;

import dev.sonde.diff.Comparison;
import dev.sonde.fleet.server.Overview;
import dev.sonde.fleet.server.ReleaseWatcher;
import dev.sonde.report.Answer;
import dev.sonde.report.diff.DiffWords;
import dev.sonde.report.text.TextLines;
import dev.sonde.report.text.TextTable;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;

/** The headline and the text of a collector's applications and releases. */
public final class FleetListText {
    private FleetListText() {}

    public static String headline(Overview overview) {
        List<String> slower = overview.comparisons().stream()
                .filter(verdict -> verdict.report() != null
                        && !verdict.report().regressions().isEmpty())
                .map(verdict -> verdict.app() + " " + verdict.after())
                .toList();
        if (overview.releases().isEmpty()) {
            return "No instance has reported yet.";
        }
        return slower.isEmpty()
                ? "No regression has been found."
                : "Slower than the release before: " + String.join(", ", slower) + ".";
    }

    /** The headline of a comparison that the collector made by itself, or why it has none yet. */
    public static String outcome(ReleaseWatcher.Verdict verdict) {
        Comparison comparison = verdict.report();
        return comparison == null ? String.valueOf(verdict.waiting()) : new DiffWords(comparison).headline();
    }

    /** The answer has a next step for each comparison. */
    public static List<String> lines(Answer<Overview> answer) {
        Overview overview = answer.details();
        if (overview.releases().isEmpty()) {
            return List.of(answer.headline());
        }
        TextTable table = new TextTable("First upload", "Last upload", "Application", "Release");
        overview.releases()
                .forEach(one ->
                        table.row(time(one.firstEpochMillis()), time(one.lastEpochMillis()), one.app(), one.release()));
        TextLines text = new TextLines().lines(table.lines());
        for (int i = 0; i < overview.comparisons().size(); i++) {
            ReleaseWatcher.Verdict verdict = overview.comparisons().get(i);
            text.line("")
                    .line(verdict.app() + " " + verdict.after() + " against " + verdict.before() + ": "
                            + outcome(verdict))
                    .next(answer.next().subList(i, i + 1));
        }
        return text.toList();
    }

    private static String time(long epochMillis) {
        return DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT)
                .format(Instant.ofEpochMilli(epochMillis).atZone(ZoneId.systemDefault()));
    }
}
