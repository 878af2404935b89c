package dev.sonde.cli;

import dev.sonde.app.profile.TopOperation;
import dev.sonde.profile.summary.MethodCost;
import dev.sonde.report.top.TopText;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "top",
        description = "Show the methods and use cases that cost most in a profile.",
        footer = {
            "",
            "Examples:",
            "  sonde top run.sonde --use-case 'GET /orders*'",
            "  sonde top run.sonde --slow",
            "  sonde top run.jfr --event alloc --method OrderService.list"
        })
final class TopCommand implements Runnable {
    private static final int TERMINAL_ROWS = 20;

    @Parameters(paramLabel = "FILE", description = "A .sonde, JFR, pprof, collapsed or perf script file.")
    private Path file;

    @Option(
            names = "--limit",
            paramLabel = "N",
            description = "At most this many methods; 0 is all (default: 20, and all with --json).")
    private @Nullable Integer limit;

    @Option(
            names = "--sort",
            paramLabel = "own|self|inclusive|calls",
            description = "What to rank by (default: own, and self with --json).")
    private MethodCost.@Nullable Order order;

    @Option(
            names = "--method",
            paramLabel = "METHOD",
            description = "Show this method's callers, callees and lines. The package may be left out.")
    private @Nullable String method;

    @Option(names = "--slow", description = "Contrast each use case's slowest executions with typical ones.")
    private boolean slow;

    @Mixin
    private FilterFlags filters;

    @Mixin
    private Output output;

    @Override
    public void run() {
        int rows = limit != null ? limit : output.isJson() ? 0 : TERMINAL_ROWS;
        MethodCost.Order ranking =
                order != null ? order : output.isJson() ? MethodCost.Order.SELF : MethodCost.Order.OWN;
        TopOperation.Options options = new TopOperation.Options(file, filters.filter(), rows, ranking, method, slow);
        output.print(TopOperation.run(options, output), TopText::lines);
    }
}
