package dev.sonde.cli;

import dev.sonde.common.Durations;
import dev.sonde.common.InputException;
import dev.sonde.fleet.detail.DetailLevels;
import dev.sonde.fleet.detail.DetailSetting;
import dev.sonde.fleet.server.CollectorClient;
import dev.sonde.report.text.Amounts;
import dev.sonde.report.text.Printable;
import dev.sonde.report.text.TextTable;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "detail",
        description = "Show or set the level of detail. Instances follow after their next upload.",
        footer = {
            "",
            "Examples:",
            "  sonde fleet detail --app shop --cohort testers --full",
            "  sonde fleet detail --app shop --hardware aarch64 --slice 20%%"
        })
final class FleetDetailCommand implements Callable<Integer> {
    @Mixin
    private CollectorOptions collector;

    @Option(names = "--app", required = true, paramLabel = "NAME", description = "The application.")
    private String app = "";

    @Option(names = "--cohort", paramLabel = "C", description = "Set it only for this cohort.")
    private @Nullable String cohort;

    @Option(
            names = "--hardware",
            paramLabel = "TEXT",
            description = "Set it only for machines whose description has this text.")
    private @Nullable String hardware;

    @Option(
            names = "--slice",
            paramLabel = "X",
            converter = FractionConverter.class,
            description = "The share of the classes that each instance probes.")
    private @Nullable Double slice;

    @Option(
            names = "--budget",
            paramLabel = "X",
            converter = FractionConverter.class,
            description = "The overhead that the governor allows.")
    private @Nullable Double budget;

    @Option(names = "--interval", paramLabel = "D", description = "The CPU time between stack samples.")
    private @Nullable Duration interval;

    @Option(names = "--full", description = "Probe all code and measure every execution, whatever that costs.")
    private boolean full;

    @Option(names = "--reset", description = "Remove the setting for this cohort and hardware.")
    private boolean reset;

    @Mixin
    private Output output;

    @Override
    public Integer call() throws IOException {
        boolean sets = slice != null || budget != null || interval != null || full;
        if (sets == reset && (sets || cohort != null || hardware != null)) {
            throw new InputException("Give either --reset, or some of --slice, --budget, --interval and --full.");
        }
        CollectorClient client = collector.client(output);
        DetailLevels.Detail detail = sets || reset
                ? client.setDetail(
                        app,
                        new DetailSetting(
                                cohort,
                                hardware,
                                slice,
                                interval == null ? null : interval.toNanos() / 1e6,
                                budget,
                                full))
                : client.getAndWarn("/api/detail", List.of(Map.entry("app", app)), DetailLevels.Detail.class);
        if (output.isJson()) {
            output.json(detail);
            return ExitCode.DONE;
        }
        TextTable table = new TextTable("Slice", "Budget", "Interval", "For").alignRight(0, 1, 2);
        for (DetailSetting rule : detail.rules()) {
            Double millis = rule.intervalMillis();
            table.row(
                    rule.full() ? "full" : percent(rule.slice()),
                    rule.full() ? "none" : percent(rule.budget()),
                    millis == null ? "" : Durations.format(millis),
                    (rule.cohort() == null ? "all cohorts" : "cohort " + rule.cohort())
                            + (rule.hardware() == null ? "" : " on " + rule.hardware()));
        }
        detail.automatic()
                .forEach(one -> table.row(
                        percent(one.slice()),
                        "",
                        Durations.format(one.intervalMillis()),
                        "automatic: " + Amounts.plural(one.instances(), "instance") + " of " + one.release()
                                + (one.cohort().isEmpty() ? "" : " in cohort " + one.cohort())));
        if (detail.rules().isEmpty() && detail.automatic().isEmpty()) {
            output.line(Printable.line("Nothing is set for " + app + ", and no instance of it has reported lately."));
        } else {
            output.table(table);
        }
        return ExitCode.DONE;
    }

    private static String percent(@Nullable Double share) {
        return share == null ? "" : String.format(Locale.ROOT, "%.2f%%", 100 * share);
    }
}
