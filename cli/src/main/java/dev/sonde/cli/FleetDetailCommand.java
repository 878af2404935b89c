package dev.sonde.cli;

import dev.sonde.app.fleet.FleetDetailOperation;
import dev.sonde.fleet.detail.DetailSetting;
import dev.sonde.report.fleet.FleetDetailText;
import java.io.IOException;
import java.time.Duration;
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
    private CollectorFlags collector;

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
        Double millis = interval == null ? null : interval.toNanos() / 1e6;
        FleetDetailOperation.Options options = new FleetDetailOperation.Options(
                collector.address(), app, new DetailSetting(cohort, hardware, slice, millis, budget, full), reset);
        output.print(FleetDetailOperation.run(options, output), (answer, verbose) -> FleetDetailText.lines(answer));
        return ExitCode.DONE;
    }
}
