package dev.sonde.cli;

import dev.sonde.app.fleet.FleetCoverageOperation;
import dev.sonde.report.fleet.FleetCoverageText;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "coverage",
        description = "Say which code no slice has covered yet.",
        footer = {"", "Example:", "  sonde fleet coverage --app shop --release 1.4"})
final class FleetCoverageCommand implements Runnable {

    @Mixin
    private ScopeFlags scope;

    @Mixin
    private Output output;

    @Override
    public void run() {
        output.print(FleetCoverageOperation.run(scope.scope(), output), FleetCoverageText::lines);
    }
}
