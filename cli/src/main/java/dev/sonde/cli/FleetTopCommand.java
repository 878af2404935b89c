package dev.sonde.cli;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sonde.common.ShellWords;
import dev.sonde.fleet.query.FleetUseCase;
import dev.sonde.fleet.query.Top;
import dev.sonde.fleet.server.CollectorClient;
import dev.sonde.profile.Event;
import dev.sonde.report.text.Amounts;
import dev.sonde.report.text.Printable;
import dev.sonde.report.text.TextLines;
import dev.sonde.report.text.TextTable;
import dev.sonde.report.top.LatencyText;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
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
    private CollectorOptions collector;

    @Mixin
    private ScopeOptions scope;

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

    @Option(names = "--sort", paramLabel = "self|inclusive|calls", description = "What to rank by (default: self).")
    private Top.Order order = Top.Order.SELF;

    @Mixin
    private Output output;

    @Override
    public void run() {
        int rows = limit != null ? limit : output.isJson() ? 0 : TERMINAL_ROWS;
        CollectorClient client = collector.client(output);
        byte[] answer = client.bytes(
                "/api/top",
                scope.query().with("event", event).with("limit", rows).with("sort", order).pairs);
        Top top = client.parse(answer, Top.class);
        top.warnings().forEach(warning -> output.warn(Printable.line(warning)));
        if (output.isJson()) {
            output.json(client.parse(answer, JsonNode.class));
            return;
        }
        output.line(Printable.line(top.app() + (top.release() == null ? "" : " " + top.release()) + ": " + top.event()
                + ", " + Amounts.of(top.total(), top.unit()) + " in " + Amounts.plural(top.samples(), "sample")
                + ", from " + Amounts.plural(top.instances(), "instance") + " in "
                + Amounts.plural(top.uploads(), "upload")));
        useCases(top, rows == 0 ? Integer.MAX_VALUE : rows);
        TextLines text = new TextLines();
        new LatencyText(text, Integer.MAX_VALUE, output.isVerbose())
                .outbound(requireNonNullElse(top.outbound(), List.of()));
        text.toList().forEach(output::line);
        methods(top);
        output.line("");
        output.line(Printable.line("Next: "
                + ShellWords.join(collector.command(top.useCases().isEmpty() ? "diff" : "paths", "--app", top.app()))));
    }

    private void useCases(Top top, int rows) {
        TextTable table = new TextTable("Count", "Instances", "p50", "p99", "Cost each", "Cost", "%", "Use case")
                .alignRight(0, 1, 2, 3, 4, 5, 6);
        top.useCases().stream()
                .sorted(Comparator.comparingDouble(FleetUseCase::total).reversed())
                .limit(rows)
                .forEach(one -> table.row(
                        Amounts.count((double) one.count()),
                        Amounts.count((double) one.instances()),
                        millis(one.p50Millis()),
                        millis(one.p99Millis()),
                        amount(top, requireNonNullElse(one.perOperation(), 0.0)),
                        amount(top, one.total()),
                        share(top, one.total()),
                        one.useCase()));
        if (!top.useCases().isEmpty()) {
            output.line("");
            output.table(table);
        }
    }

    private void methods(Top top) {
        TextTable table = new TextTable(
                        "Self", "%", "95% interval", "Inclusive", "%", "Calls", "95% interval", "Method")
                .alignRight(0, 1, 2, 3, 4, 5, 6);
        for (Top.Row row : top.methods()) {
            Long calls = row.calls();
            table.row(
                    amount(top, row.self()),
                    share(top, row.self()),
                    range(row.selfLow(), row.selfHigh(), value -> share(top, value)),
                    amount(top, row.inclusive()),
                    share(top, row.inclusive()),
                    calls == null
                            ? ""
                            : (Boolean.TRUE.equals(row.callsPartial()) ? ">" : "") + Amounts.count(calls.doubleValue()),
                    range(
                            row.callsLow(),
                            row.callsHigh(),
                            value -> DiffWords.signed(value / (double) Math.max(1, requireNonNullElse(calls, 1L)) - 1)),
                    row.method());
        }
        output.line("");
        output.table(table);
    }

    private static String range(
            @Nullable Number low, @Nullable Number high, java.util.function.DoubleFunction<String> format) {
        return low == null || high == null
                ? ""
                : format.apply(low.doubleValue()) + " to " + format.apply(high.doubleValue());
    }

    private static String millis(@Nullable Double millis) {
        return millis == null ? "" : Amounts.time(1e6 * millis);
    }

    private static String amount(Top top, double value) {
        return top.unit().equals(Event.NANOSECONDS) ? Amounts.time(value) : Amounts.of(value, top.unit());
    }

    private static String share(Top top, double value) {
        return top.total() == 0 ? "" : String.format(Locale.ROOT, "%.1f", 100.0 * value / top.total());
    }
}
