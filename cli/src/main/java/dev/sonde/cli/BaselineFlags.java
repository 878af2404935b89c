package dev.sonde.cli;

import dev.sonde.app.replay.BaselineOptions;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The mixin of a replay that counts the server's work. */
final class BaselineFlags {
    @Option(
            names = "--baseline",
            paramLabel = "FILE",
            description = "Exit with 1 if calls, queries or allocation are over this file's budgets. Needs a target.")
    private @Nullable Path file;

    @Option(
            names = "--save-baseline",
            paramLabel = "FILE",
            description = "Write such a file from this run, with some room.")
    private @Nullable Path saved;

    @Mixin
    private IncludeFlags include;

    BaselineOptions options() {
        return new BaselineOptions(file, saved, include.packages());
    }
}
