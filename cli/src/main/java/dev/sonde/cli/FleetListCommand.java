package dev.sonde.cli;

import dev.sonde.common.ShellWords;
import dev.sonde.diff.DiffOptions;
import dev.sonde.diff.DiffReport;
import dev.sonde.fleet.server.Overview;
import dev.sonde.fleet.server.ReleaseWatcher;
import dev.sonde.report.text.Printable;
import dev.sonde.report.text.TextTable;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "list",
        description = "List the applications and releases, and what each latest release made worse.",
        footer = {"", "Example:", "  sonde fleet list --server http://localhost:4141"})
final class FleetListCommand implements Runnable {
    @Mixin
    private CollectorOptions collector;

    @Mixin
    private Output output;

    @Override
    public void run() {
        Overview overview = collector.client(output).getAndWarn("/api/releases", List.of(), Overview.class);
        if (output.isJson()) {
            output.json(overview);
            return;
        }
        if (overview.releases().isEmpty()) {
            output.line("No instance has reported yet.");
            return;
        }
        TextTable table = new TextTable("First upload", "Last upload", "Application", "Release");
        overview.releases()
                .forEach(one ->
                        table.row(time(one.firstEpochMillis()), time(one.lastEpochMillis()), one.app(), one.release()));
        output.table(table);
        for (ReleaseWatcher.Verdict verdict : overview.comparisons()) {
            DiffReport report = verdict.report();
            output.line("");
            output.line(Printable.line(verdict.app() + " " + verdict.after() + " against " + verdict.before() + ": "
                    + (report == null
                            ? verdict.waiting()
                            : new DiffWords(report.toComparison(), DiffOptions.DEFAULT).verdict() + ".")));
            output.line(Printable.line("Next: "
                    + ShellWords.join(collector.command(
                            "diff",
                            "--app",
                            verdict.app(),
                            "--before",
                            verdict.before(),
                            "--after",
                            verdict.after()))));
        }
    }

    private static String time(long epochMillis) {
        return java.time.format.DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT)
                .format(Instant.ofEpochMilli(epochMillis).atZone(java.time.ZoneId.systemDefault()));
    }
}
