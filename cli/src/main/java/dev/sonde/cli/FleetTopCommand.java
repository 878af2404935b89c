package dev.sonde.cli;

import dev.sonde.app.fleet.FleetQueries;
import dev.sonde.fleet.query.Top;
import dev.sonde.report.fleet.FleetTopText;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "top",
        description = "Show the methods and use cases that cost a fleet most.",
        footer = {"", "Example:", "  sonde fleet top --app shop --release 1.4 --from 2h --sort calls"})
final class FleetTopCommand implements Runnable {
    private static final int TERMINAL_ROWS = 20;

    @Mixin
    private ScopeFlags scope;

    @Option(
            names = "--event",
            paramLabel = "NAME",
            description = "cpu, wall, sql or http, or from other agents alloc or lock (default: cpu).")
    private @Nullable String event;

    @Option(
            names = "--limit",
            paramLabel = "N",
            description = "At most this many methods; 0 is all (default: 20, and all with --json).")
    private @Nullable Integer limit;

    @Option(
            names = "--sort",
            paramLabel = "own|self|inclusive|calls",
            description = "What to rank by (default: own, and self with --json).")
    private Top.@Nullable Order order;

    @Mixin
    private Output output;

    @Override
    public void run() {
        int rows = limit != null ? limit : output.isJson() ? 0 : TERMINAL_ROWS;
        Top.Order ranking = order != null ? order : output.isJson() ? Top.Order.SELF : Top.Order.OWN;
        output.print(
                FleetQueries.top(scope.scope(), event, rows, ranking, output),
                (answer, verbose) -> FleetTopText.lines(answer, rows, verbose));
    }
}
