package dev.sonde.cli;

import dev.sonde.app.fleet.FleetListOperation;
import dev.sonde.report.fleet.FleetListText;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "list",
        description = "List the applications and releases, and what each latest release made worse.",
        footer = {"", "Example:", "  sonde fleet list --server http://localhost:4141"})
final class FleetListCommand implements Runnable {
    @Mixin
    private CollectorFlags collector;

    @Mixin
    private Output output;

    @Override
    public void run() {
        output.print(
                FleetListOperation.run(collector.address(), output), (answer, verbose) -> FleetListText.lines(answer));
    }
}
