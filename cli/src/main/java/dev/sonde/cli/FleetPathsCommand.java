package dev.sonde.cli;

import dev.sonde.fleet.query.Usage;
import dev.sonde.report.text.Amounts;
import dev.sonde.report.text.Printable;
import dev.sonde.report.text.TextTable;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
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
    private static final int ROWS = 20;

    @Mixin
    private CollectorOptions collector;

    @Mixin
    private ScopeOptions scope;

    @Mixin
    private Output output;

    @Override
    public void run() {
        Usage usage = collector.client(output).get("/api/paths", scope.query().pairs, Usage.class);
        usage.warnings().forEach(warning -> output.warn(Printable.line(warning)));
        if (output.isJson()) {
            output.json(usage);
            return;
        }
        output.line(Printable.line(usage.useCase() + ": " + Amounts.plural(usage.count(), "execution") + " on "
                + Amounts.plural(usage.instances(), "instance")));
        print(
                new TextTable("%", "Path, without the steps that all take").alignRight(0),
                usage.paths(),
                way -> List.of(
                        percent(way.probability()),
                        way.steps().isEmpty()
                                ? "(none of them)"
                                : way.steps().stream()
                                        .map(FleetPathsCommand::brief)
                                        .collect(Collectors.joining(" > "))));
        print(
                new TextTable("%", "95% interval", "Reverse %", "Second step, given the first").alignRight(0, 1, 2),
                usage.together(),
                pair -> List.of(
                        percent(pair.probability()),
                        range(pair.low(), pair.high()),
                        percent(pair.reverse()),
                        brief(pair.first()) + " > " + brief(pair.then())));
        print(
                new TextTable("%", "95% interval", "Calls each", "Step").alignRight(0, 1, 2),
                usage.steps(),
                step -> List.of(
                        percent(step.probability()),
                        range(step.low(), step.high()),
                        Amounts.count(step.calls()),
                        step.method()
                                + step.callers().stream()
                                        .findFirst()
                                        .map(caller -> ", from " + brief(caller.method()))
                                        .orElse("")));
    }

    private <T> void print(TextTable table, List<T> rows, Function<T, List<String>> cells) {
        rows.stream()
                .limit(output.isVerbose() ? Integer.MAX_VALUE : ROWS)
                .forEach(row -> table.row(cells.apply(row).toArray()));
        if (!rows.isEmpty()) {
            output.line("");
            output.table(table);
        }
        if (rows.size() > ROWS && !output.isVerbose()) {
            output.line("and " + (rows.size() - ROWS) + " more (--verbose shows them)");
        }
    }

    private static String brief(String method) {
        return method.substring(method.lastIndexOf('.', method.lastIndexOf('.') - 1) + 1);
    }

    private static String range(@Nullable Double low, @Nullable Double high) {
        return low == null || high == null ? "" : percent(low) + " to " + percent(high);
    }

    private static String percent(double share) {
        return String.format(Locale.ROOT, "%.1f", 100 * share);
    }
}
