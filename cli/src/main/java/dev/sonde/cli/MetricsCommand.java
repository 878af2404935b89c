package dev.sonde.cli;

import dev.sonde.profile.Event;
import dev.sonde.profile.metric.Metric;
import dev.sonde.profile.metric.MetricCatalogue;
import dev.sonde.record.doctor.TrialJvm;
import dev.sonde.report.text.Printable;
import dev.sonde.report.text.TextTable;
import dev.sonde.vertical.trace.LayeredRun;
import dev.sonde.vertical.trace.SpecResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "metrics",
        description = "List the metrics, and which of them this machine offers or a recording holds.",
        footer = {"", "Examples:", "  sonde metrics", "  sonde metrics run.sonde"})
final class MetricsCommand implements Callable<Integer> {
    @Parameters(
            arity = "0..1",
            paramLabel = "FILE",
            description = "A recording, whose means and specification are shown.")
    private @Nullable Path file;

    @Mixin
    private Output output;

    private record Entry(
            String name,
            String layer,
            String unit,
            String description,
            boolean inDefaultSet,
            @Nullable String by,
            boolean available,
            @Nullable String cause,
            @Nullable Double mean) {
        static Entry of(String name, Metric metric, @Nullable String cause, double mean) {
            return new Entry(
                    name,
                    metric.layer(),
                    metric.shownUnit(),
                    metric.description(),
                    !metric.set().equals("extra"),
                    metric.parts().isEmpty() ? null : metric.parts(),
                    cause == null,
                    cause,
                    Double.isFinite(mean) ? mean : null);
        }
    }

    private record Result(List<Entry> metrics, @Nullable SpecResult specification) {}

    @Override
    public Integer call() throws IOException {
        Result result = file == null ? ofMachine() : of(LayeredRun.read(file));
        if (output.isJson()) {
            output.json(result);
        } else {
            print(result);
        }
        return ExitCode.DONE;
    }

    private static Result ofMachine() throws IOException {
        Map<String, String> causes = TrialJvm.unavailableMetrics();
        return new Result(
                MetricCatalogue.all().stream()
                        .map(metric -> Entry.of(metric.name(), metric, causes.get(metric.name()), Double.NaN))
                        .toList(),
                null);
    }

    private Result of(LayeredRun run) {
        run.warnings().forEach(warning -> output.warn(Printable.line(warning)));
        Map<String, String> causes = run.timeline().setup().unavailable();
        Stream<Entry> measured = run.timeline().all().stream()
                .map(series -> Entry.of(series.name(), series.metric(), null, series.mean()));
        Stream<Entry> missing = MetricCatalogue.all().stream()
                .filter(metric -> causes.containsKey(metric.name()))
                .map(metric -> Entry.of(metric.name(), metric, causes.get(metric.name()), Double.NaN));
        return new Result(Stream.concat(measured, missing).toList(), run.result());
    }

    private void print(Result result) {
        TextTable table = file == null
                ? new TextTable("Metric", "Unit", "Here", "Description")
                : new TextTable("Metric", "Mean", "Description").alignRight(1);
        Map<String, String> causes = new LinkedHashMap<>();
        for (Entry entry : result.metrics) {
            if (entry.cause != null) {
                causes.put(entry.name, entry.cause);
            }
            if (file == null) {
                table.row(
                        entry.name,
                        entry.unit.replace(Event.NANOSECONDS, "ns"),
                        !entry.available ? "unavailable" : entry.inDefaultSet ? "default" : "on request",
                        entry.description + (entry.by == null ? "" : "; by " + entry.by));
            } else {
                table.row(
                        entry.name,
                        !entry.available
                                ? "unavailable"
                                : entry.mean == null ? "no values" : MetricWords.amount(entry.mean, entry.unit),
                        entry.description);
            }
        }
        output.table(table);
        output.line("");
        MetricWords.unavailable(causes).forEach(output::line);
        if (result.specification != null) {
            SpecText.lines(result.specification).forEach(output::line);
        }
    }
}
