package dev.sonde.cli;

import dev.sonde.app.FileKinds;
import dev.sonde.common.io.Outputs;
import dev.sonde.report.text.Amounts;
import dev.sonde.report.text.Printable;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "report",
        description = "Write results as one HTML file that works offline.",
        footer = {"", "Example:", "  sonde report run.sonde --sources src/main/java --out run.html"})
final class ReportCommand implements Callable<Integer> {
    @Mixin
    private PageOptions pages;

    @Option(names = "--out", required = true, paramLabel = "FILE.html", description = "The file to write.")
    private Path out;

    @Mixin
    private Output output;

    private record Result(Path file, long bytes) {}

    @Override
    public Integer call() {
        Outputs.requireReplaceable(out, FileKinds.PAGE, pages.files());
        byte[] page = pages.page(output);
        Outputs.replace(out, FileKinds.PAGE, stream -> stream.write(page));
        if (output.isJson()) {
            output.json(new Result(out, page.length));
        } else {
            output.step("Wrote " + Printable.line(out.toString()) + " (" + Amounts.of(page.length, "bytes") + ").");
        }
        return ExitCode.DONE;
    }
}
