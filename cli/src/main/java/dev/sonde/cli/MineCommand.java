package dev.sonde.cli;

import dev.sonde.app.FileKinds;
import dev.sonde.common.InputException;
import dev.sonde.common.io.Outputs;
import dev.sonde.mine.code.Flow;
import dev.sonde.mine.finding.CostlyPatterns;
import dev.sonde.mine.match.Corpus;
import dev.sonde.mine.match.SupportThreshold;
import dev.sonde.mine.span.Frequent;
import dev.sonde.mine.span.MineOptions;
import dev.sonde.mine.span.Miner;
import dev.sonde.mine.span.MiningLimits;
import dev.sonde.report.page.Page;
import dev.sonde.report.page.PatternsDocument;
import dev.sonde.report.page.Sources;
import dev.sonde.report.text.Printable;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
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
final class MineCommand implements Callable<Integer> {
    private static final double SUPPORT_FOR_ALL = 0.01;
    private static final int MAX_THREADS = 1024;
    private static final Duration LONGEST = Duration.ofDays(365);

    @Parameters(paramLabel = "FILE", description = "A recording made with --flow, a JFR file, or graphs as JSON Lines.")
    private Path file;

    @Option(names = "--all", description = "List every frequent pattern, and not a few that cost much.")
    private boolean all;

    @Option(
            names = "--min-support",
            paramLabel = "X",
            converter = FractionConverter.class,
            description = "A pattern's greater support must be above this (default: none, or 1%% for --all alone).")
    private @Nullable Double minSupport;

    @Option(names = "--min-graphs", paramLabel = "K", description = "A pattern must occur in this many graphs.")
    private @Nullable Integer minGraphs;

    @Option(
            names = "--max-edges",
            paramLabel = "N",
            description = "The largest pattern (default: 32, or any with --all).")
    private @Nullable Integer maxEdges;

    @Option(names = "--paths", description = "Only straight sequences, without branches, joins or loops.")
    private boolean paths;

    @Mixin
    private FlowOptions flowOptions;

    @Mixin
    private IncludeOptions include;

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
    public Integer call() {
        MineOptions options = options();
        Flow flow = flowOptions.read(file, event, include.packages());
        Corpus corpus = new Corpus(flow.graphs());
        MiningLimits limits = MiningLimits.of(time);
        if (all) {
            List<Frequent> found = Miner.all(corpus, options, limits);
            List<Frequent> shown = limit == null ? found : found.subList(0, Math.min(limit, found.size()));
            Mined mined = mined(flow, corpus, limits, List.of());
            if (output.isJson()) {
                output.streamJson(json -> MineJson.writeAll(mined, shown, json));
            } else {
                MineText.all(mined, shown, found.size()).forEach(output::line);
            }
        } else {
            CostlyPatterns findings = CostlyPatterns.of(
                    corpus, options, limits, Objects.requireNonNullElse(limit, CostlyPatterns.USUAL_COUNT), instances);
            show(mined(flow, corpus, limits, findings.warnings()), findings);
        }
        return ExitCode.DONE;
    }

    private MineOptions options() {
        atLeast(1, minGraphs, "--min-graphs");
        atLeast(0, maxEdges, "--max-edges");
        atLeast(1, limit, "--limit");
        atLeast(0, instances, "--instances");
        if (threads < 1 || threads > MAX_THREADS) {
            throw new InputException("--threads must be from 1 to " + MAX_THREADS + ".");
        }
        if (time.isZero() || time.compareTo(LONGEST) > 0) {
            throw new InputException("--time must be above zero and at most 365d, such as 30s.");
        }
        if (report == null ? !sources.isEmpty() : all) {
            throw new InputException(
                    all && report != null
                            ? "--report draws a few findings, and --all lists every pattern. Leave one of them out."
                            : "--sources applies only to --report. Give both, or neither.");
        }
        if (report != null) {
            Outputs.requireReplaceable(report, FileKinds.PAGE, List.of(file));
        }
        return new MineOptions(
                new SupportThreshold(
                        Objects.requireNonNullElse(
                                minSupport, all && minGraphs == null ? SUPPORT_FOR_ALL : SupportThreshold.NO_SUPPORT),
                        Objects.requireNonNullElse(minGraphs, 1)),
                Objects.requireNonNullElse(maxEdges, all ? Integer.MAX_VALUE : CostlyPatterns.USUAL_EDGES),
                paths,
                threads);
    }

    private static void atLeast(int least, @Nullable Integer given, String flag) {
        if (given != null && given < least) {
            throw new InputException(flag + " must be at least " + least + ".");
        }
    }

    private Mined mined(Flow flow, Corpus corpus, MiningLimits limits, List<String> more) {
        List<String> warnings = Stream.of(flow.warnings(), more, limits.warnings())
                .flatMap(List::stream)
                .toList();
        warnings.forEach(warning -> output.warn(Printable.line(warning)));
        return new Mined(
                file, flow, corpus, flowOptions.inBlocks(), limits.reached().orElse(null), warnings);
    }

    private void show(Mined mined, CostlyPatterns findings) {
        if (output.isJson()) {
            output.streamJson(json -> MineJson.writeFindings(mined, findings, json));
        } else {
            MineText.findings(mined, findings).forEach(output::line);
        }
        if (report != null) {
            try (Sources opened = new Sources(sources)) {
                byte[] page = Page.of(List.of(PatternsDocument.of(mined.flow(), findings, mined.warnings(), opened)
                        .put("title", String.valueOf(file.getFileName()))));
                Outputs.replace(report, FileKinds.PAGE, stream -> stream.write(page));
            }
            output.step("Report: " + Printable.line(report.toString()));
        } else if (!output.isJson() && !findings.list().isEmpty()) {
            output.line("Next: add --report patterns.html --sources DIR to see each instance beside its source.");
        }
    }
}
