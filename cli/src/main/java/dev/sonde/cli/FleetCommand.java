package dev.sonde.cli;

import dev.sonde.app.fleet.FleetQueries;
import dev.sonde.common.InputException;
import dev.sonde.report.fleet.FleetCoverageText;
import dev.sonde.report.fleet.FleetListText;
import dev.sonde.report.fleet.FleetPathsText;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** The commands that have no flags of their own are nested here. */
@Command(
        name = "fleet",
        description = "Ask a collector what a fleet's users pay for, and what a release made worse.",
        footer = {"", "Example:", "  sonde fleet top --app shop --release 1.4"},
        subcommands = {
            FleetCommand.ListCommand.class,
            FleetTopCommand.class,
            FleetDiffCommand.class,
            FleetCommand.PathsCommand.class,
            FleetCommand.CoverageCommand.class,
            FleetDetailCommand.class,
            FleetExportCommand.class,
            FleetInspectCommand.class
        })
final class FleetCommand implements Runnable {
    @Override
    public void run() {
        throw new InputException("fleet needs a command, such as list, top or diff. See 'sonde fleet --help'.");
    }

    @Command(
            name = "list",
            description = "List the applications and releases, and what each latest release made worse.",
            footer = {"", "Example:", "  sonde fleet list --server http://localhost:4141"})
    static final class ListCommand implements Runnable {
        @Mixin
        private CollectorFlags collector;

        @Mixin
        private Output output;

        @Override
        public void run() {
            output.print(
                    FleetQueries.list(collector.address(), output), (answer, verbose) -> FleetListText.lines(answer));
        }
    }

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
    static final class PathsCommand implements Runnable {

        @Mixin
        private ScopeFlags scope;

        @Mixin
        private Output output;

        @Override
        public void run() {
            output.print(FleetQueries.paths(scope.scope(), output), FleetPathsText::lines);
        }
    }

    @Command(
            name = "coverage",
            description = "Say which code no slice has covered yet.",
            footer = {"", "Example:", "  sonde fleet coverage --app shop --release 1.4"})
    static final class CoverageCommand implements Runnable {

        @Mixin
        private ScopeFlags scope;

        @Mixin
        private Output output;

        @Override
        public void run() {
            output.print(FleetQueries.coverage(scope.scope(), output), FleetCoverageText::lines);
        }
    }
}
