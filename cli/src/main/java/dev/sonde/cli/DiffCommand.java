package dev.sonde.cli;

import dev.sonde.app.profile.DiffOperation;
import dev.sonde.diff.DiffOptions;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "diff",
        description = "Say what got slower, by how much, and how sure that is. Exits with 1 on a regression.",
        footer = {"", "Example:", "  sonde diff --before old-*.sonde --after new-*.sonde --detect 5%%"})
final class DiffCommand implements Callable<Integer> {
    @Option(
            names = "--before",
            arity = "1..*",
            required = true,
            paramLabel = "FILE",
            description = "Profiles of the old code, one for each run.")
    private List<Path> before;

    @Option(
            names = "--after",
            arity = "1..*",
            required = true,
            paramLabel = "FILE",
            description = "Profiles of the new code.")
    private List<Path> after;

    @Option(
            names = "--event",
            paramLabel = "NAME",
            description = "What to compare, such as cpu, wall, alloc or lock (default: that of the first file).")
    private @Nullable String event;

    @Option(names = "--warm-up", paramLabel = "D", description = "Leave out this much of the start of every profile.")
    private Duration warmUp = Duration.ZERO;

    @Option(
            names = "--report",
            paramLabel = "FILE.html",
            description = "Also write the result as a page, with a flame graph.")
    private @Nullable Path report;

    @Mixin
    private JudgingFlags judging;

    @Mixin
    private IncludeFlags include;

    @Mixin
    private Output output;

    @Override
    public Integer call() {
        DiffOptions options = judging.options(event, include.packages(), output);
        return judging.print(
                DiffOperation.run(new DiffOperation.Options(before, after, options, warmUp, report), output), output);
    }
}
