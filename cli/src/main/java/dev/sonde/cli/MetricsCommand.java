package dev.sonde.cli;

import dev.sonde.app.vertical.MetricsOperation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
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

    @Override
    public Integer call() throws IOException {
        output.print(
                MetricsOperation.run(file, output),
                (answer, verbose) -> answer.details().lines());
        return ExitCode.DONE;
    }
}
