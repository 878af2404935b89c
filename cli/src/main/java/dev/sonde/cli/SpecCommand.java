package dev.sonde.cli;

import dev.sonde.app.vertical.SpecOperation;
import dev.sonde.report.Answer;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "spec",
        description = "Check a specification and print it. Start your own from one that ships with Sonde.",
        footer = {"", "Example:", "  sonde spec gc > mine.spec"})
final class SpecCommand implements Runnable {
    @Parameters(paramLabel = "FILE", description = "A file, or gc, jit, locks or io.")
    private Path file;

    @Mixin
    private Output output;

    @Override
    public void run() {
        Answer<SpecOperation.Result> answer = SpecOperation.run(file, output);
        if (!output.isJson()) {
            answer.details().text().lines().forEach(output::line);
        }
        output.confirm(answer);
    }
}
