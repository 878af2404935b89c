package dev.sonde.cli;

import dev.sonde.app.replay.BaselineOptions;
import dev.sonde.app.replay.ReplayOperation;
import dev.sonde.report.Answer;
import dev.sonde.report.traffic.DryRun;
import dev.sonde.report.traffic.ReplayResult;
import dev.sonde.report.traffic.ReplayText;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "replay",
        description = "Run a saved input again and time it. With --budget or --baseline, a gate for CI.",
        preprocessor = Config.Expansion.class,
        footer = {
            "",
            "Example:",
            "  sonde replay slow.har --url http://localhost:8080 --budget 200ms -- java -jar app.jar"
        })
final class ReplayCommand implements Callable<Integer> {
    @Parameters(paramLabel = "FILE", description = "An input that search saved, any other HAR file, or a URL list.")
    private Path file;

    @Option(
            names = "--budget",
            paramLabel = "D",
            description = "Exit with 1 if the median run takes longer, a status has changed or a request times out.")
    private @Nullable Duration budget;

    @Option(
            names = "--repeat",
            paramLabel = "N",
            description = "Measured runs (default: 1, or 5 with a budget or a baseline).")
    private @Nullable Integer repeats;

    @Option(
            names = "--warm-up",
            paramLabel = "N",
            description = "Runs before those (default: 0, or 3 with a budget or a baseline).")
    private @Nullable Integer warmUps;

    @Option(
            names = "--baseline",
            paramLabel = "FILE",
            description = "Exit with 1 if calls, queries or allocation are over this file's budgets. Needs a target.")
    private @Nullable Path baselineFile;

    @Option(
            names = "--save-baseline",
            paramLabel = "FILE",
            description = "Write such a file from this run, with some room.")
    private @Nullable Path savedBaseline;

    @Mixin
    private IncludeFlags include;

    @Mixin
    private TrafficFlags traffic;

    @SuppressWarnings("UnusedVariable") // Its preprocessor does the work.
    @Mixin
    private Config config;

    @Mixin
    private Output output;

    @Mixin
    private TargetFlags target;

    @Override
    public Integer call() throws InterruptedException {
        BaselineOptions baseline = new BaselineOptions(baselineFile, savedBaseline, include.packages());
        ReplayOperation.Options options =
                new ReplayOperation.Options(file, budget, warmUps, repeats, baseline, traffic.options(), target.spec());
        if (traffic.isDryRun()) {
            output.print(ReplayOperation.dryRun(options, output), DryRun::lines);
            return ExitCode.DONE;
        }
        return print(ReplayOperation.run(options, output), output);
    }

    /** Returns the exit code. */
    static int print(Answer<ReplayResult> answer, Output output) {
        output.print(answer, ReplayText::steps);
        ReplayText.conclusion(answer).forEach(output::line);
        return Boolean.FALSE.equals(answer.details().verdict().passed()) ? ExitCode.GATE_FAILED : ExitCode.DONE;
    }
}
