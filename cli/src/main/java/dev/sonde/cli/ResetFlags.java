package dev.sonde.cli;

import dev.sonde.app.traffic.ResetOptions;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The mixin that puts back the state of a server in which it grows. */
final class ResetFlags {
    @Option(names = "--reset", paramLabel = "FILE", description = "Requests that put the state back, writes included.")
    private @Nullable Path file;

    @Option(names = "--reset-command", paramLabel = Config.SHELL, description = "A command that puts the state back.")
    private @Nullable String command;

    @Option(names = "--restart", description = "Put the state back by starting COMMAND again.")
    private boolean restart;

    @Option(
            names = "--reset-every",
            paramLabel = "N",
            description = "Trials or runs between resets (default: 1, or 1000 with --restart).")
    private @Nullable Integer every;

    ResetOptions options() {
        return new ResetOptions(file, command, restart, every);
    }
}
