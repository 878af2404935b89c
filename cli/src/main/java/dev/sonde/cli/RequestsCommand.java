package dev.sonde.cli;

import dev.sonde.app.traffic.RequestsOperation;
import dev.sonde.report.traffic.RequestsText;
import java.nio.file.Path;
import java.util.List;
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
final class RequestsCommand implements Runnable {
    @Parameters(
            arity = "1..*",
            paramLabel = "FILE",
            description =
                    "A HAR file, OpenAPI description, Postman collection or environment, JMeter plan, curl commands,"
                            + " access log or URL list, gzipped or not.")
    private List<Path> files;

    @Mixin
    private Output output;

    @Override
    public void run() {
        output.print(RequestsOperation.run(files, output), RequestsText::lines);
    }
}
