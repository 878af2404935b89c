package dev.sonde.cli;

import dev.sonde.app.fleet.FleetPathsOperation;
import dev.sonde.report.fleet.FleetPathsText;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "paths",
        description = "Show how likely each step of a use case is, which go together, and the paths through it.",
        footer = {
            "",
            "Without --use-case, it shows the most common one.",
            "",
            "Example:",
            "  sonde fleet paths --app shop --use-case 'GET /orders/{id}'"
        })
final class FleetPathsCommand implements Runnable {

    @Mixin
    private ScopeFlags scope;

    @Mixin
    private Output output;

    @Override
    public void run() {
        output.print(FleetPathsOperation.run(scope.scope(), output), FleetPathsText::lines);
    }
}
