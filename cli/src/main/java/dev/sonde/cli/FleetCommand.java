package dev.sonde.cli;

import dev.sonde.common.InputException;
import picocli.CommandLine.Command;

@Command(
        name = "fleet",
        description = "Ask a collector what a fleet's users pay for, and what a release made worse.",
        footer = {"", "Example:", "  sonde fleet top --app shop --release 1.4"},
        subcommands = {
            FleetListCommand.class,
            FleetTopCommand.class,
            FleetDiffCommand.class,
            FleetPathsCommand.class,
            FleetCoverageCommand.class,
            FleetDetailCommand.class,
            FleetExportCommand.class,
            FleetInspectCommand.class
        })
final class FleetCommand implements Runnable {
    @Override
    public void run() {
        throw new InputException("fleet needs a command, such as list, top or diff. See 'sonde fleet --help'.");
    }
}
