package dev.sonde.cli;

import dev.sonde.app.page.ReportOperation;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "report",
        description = "Write results as one HTML file that works offline.",
        footer = {"", "Example:", "  sonde report run.sonde --sources src/main/java --out run.html"})
final class ReportCommand implements Runnable {
    @Mixin
    private PageFlags pages;

    @Option(names = "--out", required = true, paramLabel = "FILE.html", description = "The file to write.")
    private Path out;

    @Mixin
    private Output output;

    @Override
    public void run() {
        output.confirm(ReportOperation.run(pages.content(), out, output));
    }
}
