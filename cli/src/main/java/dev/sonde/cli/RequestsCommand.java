package dev.sonde.cli;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.sonde.http.request.Format;
import dev.sonde.http.request.ReadRequests;
import dev.sonde.http.request.Request;
import dev.sonde.http.request.RequestFiles;
import dev.sonde.http.request.Skipped;
import dev.sonde.http.request.StaticAssets;
import dev.sonde.report.text.Printable;
import dev.sonde.report.text.TextTable;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "requests",
        description = "Show the requests that Sonde understands in files, and what it skips. Sends nothing.",
        footer = {
            "",
            "Examples:",
            "  sonde requests recorded.har openapi.yaml access.log.gz",
            "  sonde requests shop.postman_collection.json local.postman_environment.json"
        })
final class RequestsCommand implements Callable<Integer> {
    @Parameters(
            arity = "1..*",
            paramLabel = "FILE",
            description =
                    "A HAR file, OpenAPI description, Postman collection or environment, JMeter plan, curl commands,"
                            + " access log or URL list, gzipped or not.")
    private List<Path> files;

    @Mixin
    private Output output;

    private record Result(List<FileJson> files, List<Row> requests, List<Skipped> skipped) {}

    private record FileJson(String file, String format, long requests, long variables, List<String> notes) {
        static FileJson of(ReadRequests reading) {
            boolean environment = reading.format() == Format.POSTMAN_ENVIRONMENT;
            return new FileJson(
                    reading.file().toString(),
                    reading.format().name().toLowerCase(Locale.ROOT).replace('_', '-'),
                    environment ? 0 : reading.count(),
                    environment ? reading.count() : 0,
                    reading.notes());
        }
    }

    @JsonInclude(JsonInclude.Include.NON_DEFAULT)
    private record Row(String method, String url, boolean disabled, boolean asset) {
        static Row of(ReadRequests.Listed listed) {
            Request request = listed.request();
            return new Row(request.method(), request.maskedUrl(), listed.disabled(), StaticAssets.includes(request));
        }
    }

    @Override
    public Integer call() {
        List<ReadRequests> readings = RequestFiles.survey(files);
        List<ReadRequests.Listed> listed =
                readings.stream().flatMap(one -> one.listed().stream()).toList();
        List<Skipped> skipped = readings.stream()
                .flatMap(one -> one.content().skipped().stream())
                .toList();
        if (output.isJson()) {
            output.json(new Result(
                    readings.stream().map(FileJson::of).toList(),
                    listed.stream().map(Row::of).toList(),
                    skipped));
            return ExitCode.DONE;
        }
        if (!listed.isEmpty()) {
            printTable(listed);
        }
        for (ReadRequests reading : readings) {
            String unit = reading.format() == Format.POSTMAN_ENVIRONMENT ? " variable" : " request";
            output.line(Printable.line(reading.file() + ": " + reading.format().label() + ", " + reading.count() + unit
                    + (reading.count() == 1 ? "" : "s")));
            reading.notes().forEach(note -> output.line(Printable.line("  " + note)));
        }
        skipped.forEach(part -> output.line(Printable.line("Skipped " + part.where() + ": " + part.why())));
        output.line(TrafficOptions.count(listed.size()) + " ("
                + listed.stream().distinct().count() + " distinct), " + skipped.size() + " skipped.");
        if (listed.stream().anyMatch(one -> StaticAssets.includes(one.request()))) {
            output.line("A search leaves out static assets unless it is given --keep-assets.");
        }
        return ExitCode.DONE;
    }

    private void printTable(List<ReadRequests.Listed> listed) {
        TextTable table = new TextTable("Method", "Headers", "Body bytes", "URL").alignRight(1, 2);
        for (ReadRequests.Listed one : listed) {
            Row row = Row.of(one);
            String remark = row.disabled() ? "  (disabled)" : row.asset() ? "  (static asset)" : "";
            table.row(
                    row.method(),
                    one.request().headers().size(),
                    one.request().body().size(),
                    row.url() + remark);
        }
        output.table(table);
    }
}
