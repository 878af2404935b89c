package dev.sonde.cli;

import dev.sonde.app.profile.MineOperation;
import dev.sonde.mine.finding.CostlyPatterns;
import dev.sonde.report.Answer;
import dev.sonde.report.mine.MineResult;
import dev.sonde.report.mine.MineText;
import dev.sonde.report.text.Printable;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "mine",
        description = "Find the costly patterns that are spread over a flat profile.",
        footer = {
            "",
            "Examples:",
            "  sonde record --flow --duration 30s --out run.sonde --pid 4242 && sonde mine run.sonde",
            "  sonde mine run.jfr --classpath 'classes:lib/*' --level block --similarity 0.8",
            "  sonde mine graphs.jsonl --all --min-graphs 10 --json"
        })
final class MineCommand implements Runnable {

    @Parameters(paramLabel = "FILE", description = "A recording made with --flow, a JFR file, or graphs as JSON Lines.")
    private Path file;

    @Option(names = "--all", description = "List every frequent pattern, and not a few that cost much.")
    private boolean all;

    @ArgGroup(validate = false, heading = "%nTuning of the miner (FlowGSpan):%n")
    private Tuning tuning = new Tuning();

    @Mixin
    private FlowFlags flowOptions;

    @Option(names = "--event", paramLabel = "NAME", description = "What weighs: cpu (default), wall, alloc or lock.")
    private @Nullable String event;

    @Option(
            names = "--limit",
            paramLabel = "N",
            description = "Show this many patterns (default: 10, or every one with --all).")
    private @Nullable Integer limit;

    @Option(names = "--instances", paramLabel = "N", description = "Show this many instances of each (default: 5).")
    private int instances = CostlyPatterns.USUAL_INSTANCES;

    @Option(
            names = "--threads",
            paramLabel = "N",
            description = "Threads to mine with (default: one for each processor).")
    private int threads = Runtime.getRuntime().availableProcessors();

    @Option(
            names = "--time",
            paramLabel = "D",
            description = "Stop mining after this long, with what was found (default: 5m).")
    private Duration time = CostlyPatterns.USUAL_TIME;

    @Option(names = "--report", paramLabel = "FILE.html", description = "Also draw the patterns in a page.")
    private @Nullable Path report;

    @Option(
            names = "--sources",
            paramLabel = "PATH",
            description = "A source folder or jar for --report. May be repeated.")
    private List<Path> sources = new ArrayList<>();

    @Mixin
    private Output output;

    @Override
    public void run() {
        MineOperation.Wanted wanted = new MineOperation.Wanted(
                all,
                tuning.minSupport,
                tuning.minGraphs,
                tuning.maxEdges,
                tuning.paths,
                limit,
                instances,
                threads,
                time);
        MineOperation.Options options =
                new MineOperation.Options(file, event, flowOptions.settings(tuning), wanted, report, sources);
        print(MineOperation.run(options, output), report, output);
    }

    static void print(Answer<MineResult> answer, @Nullable Path page, Output output) {
        if (output.isJson()) {
            output.streamJson(answer.details());
        } else {
            MineText.lines(answer).forEach(output::line);
        }
        if (page != null) {
            output.step("Report: " + Printable.line(page.toString()));
        } else if (!output.isJson()
                && answer.details() instanceof MineResult.Chosen chosen
                && !chosen.patterns().isEmpty()) {
            output.line("Next: add --report patterns.html --sources DIR to see each instance beside its source.");
        }
    }

    static final class Tuning extends FlowFlags.Nodes {
        @Option(
                names = "--min-support",
                paramLabel = "X",
                converter = FractionConverter.class,
                description = "A pattern's greater support must be above this (default: none, or 1%% for --all alone).")
        @Nullable
        Double minSupport;

        @Option(names = "--min-graphs", paramLabel = "K", description = "A pattern must occur in this many graphs.")
        @Nullable
        Integer minGraphs;

        @Option(
                names = "--max-edges",
                paramLabel = "N",
                description = "The largest pattern (default: 32, or any with --all).")
        @Nullable
        Integer maxEdges;

        @Option(names = "--paths", description = "Only straight sequences, without branches, joins or loops.")
        boolean paths;
    }
}
