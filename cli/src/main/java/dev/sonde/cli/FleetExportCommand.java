package dev.sonde.cli;

import dev.sonde.app.fleet.FleetExportOperation;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "export",
        description = "Save a fleet's profile as pprof, or the cost of its routes as weights for search.",
        footer = {
            "",
            "Examples:",
            "  sonde fleet export --app shop --release 1.4 --to pprof --out shop.pb.gz",
            "  sonde fleet export --app shop --to weights --out weights.json"
        })
final class FleetExportCommand implements Runnable {

    @Mixin
    private ScopeFlags scope;

    @Option(names = "--to", paramLabel = "pprof|weights", description = "What to write (default: pprof).")
    private FleetExportOperation.Format format = FleetExportOperation.Format.PPROF;

    @Option(
            names = "--event",
            paramLabel = "NAME",
            description = "Only this event (default: all for pprof, and cpu for weights).")
    private @Nullable String event;

    @Option(names = "--out", required = true, paramLabel = "FILE", description = "The file to write.")
    private Path out;

    @Mixin
    private Output output;

    @Override
    public void run() {
        output.confirm(
                FleetExportOperation.run(new FleetExportOperation.Options(scope.scope(), format, event, out), output));
    }
}
