package dev.sonde.cli;

import dev.sonde.search.request.Request;
import dev.sonde.search.request.RequestFile;
import dev.sonde.search.request.RequestFiles;
import dev.sonde.search.request.Skipped;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "requests",
        description = "Show the requests that Sonde understands in files, and what it skips. Sends nothing.",
        footer = {"", "Example:", "  sonde requests recorded.har urls.txt"})
final class RequestsCommand implements Callable<Integer> {
    @Parameters(arity = "1..*", paramLabel = "FILE", description = "A HAR file or a URL list, gzipped or not.")
    private List<Path> files;

    @Mixin
    private Output output;

    private record Result(List<RequestJson> requests, List<Skipped> skipped) {}

    @Override
    public Integer call() {
        RequestFile read = RequestFiles.read(files);
        if (output.isJson()) {
            output.json(new Result(RequestJson.of(read.requests()), read.skipped()));
            return ExitCode.DONE;
        }
        Table table = new Table("Method", "Headers", "Body bytes", "URL").alignRight(1, 2);
        for (Request request : read.requests()) {
            table.row(request.method(), request.headers().size(), request.body().size(), request.maskedUrl());
        }
        output.table(table);
        read.skipped().forEach(part -> output.line(Printable.line("Skipped " + part.where() + ": " + part.why())));
        output.line(TrafficOptions.count(read.requests().size()) + " ("
                + read.requests().stream().distinct().count() + " distinct), "
                + read.skipped().size() + " skipped.");
        return ExitCode.DONE;
    }
}
