package dev.sonde.cli;

import dev.sonde.app.fleet.FleetInspectOperation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "inspect",
        description = "Print exactly what an upload holds.",
        footer = {
            "",
            "The agent's option copyTo=DIR keeps a copy of each upload.",
            "",
            "Example:",
            "  sonde fleet inspect uploads/3f2a-1.upload"
        })
final class FleetInspectCommand implements Callable<Integer> {

    @Parameters(paramLabel = "FILE", description = "The body of a request to /ingest.")
    private Path file;

    @Mixin
    private Output output;

    @Override
    public Integer call() throws IOException {
        output.print(
                FleetInspectOperation.run(file, output),
                (answer, verbose) -> answer.details().lines());
        return ExitCode.DONE;
    }
}
