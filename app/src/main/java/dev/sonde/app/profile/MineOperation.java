package dev.sonde.app.profile;

import static dev.sonde.mine.finding.CostlyPatterns.USUAL_INSTANCES;
import static dev.sonde.mine.finding.CostlyPatterns.USUAL_TIME;
import static java.util.Objects.requireNonNullElse;

import dev.sonde.app.FileKinds;
import dev.sonde.app.Progress;
import dev.sonde.common.InputException;
import dev.sonde.common.io.Outputs;
import dev.sonde.mine.code.Flow;
import dev.sonde.mine.finding.CostlyPatterns;
import dev.sonde.mine.graph.FlowGraph;
import dev.sonde.mine.match.Corpus;
import dev.sonde.mine.match.SupportThreshold;
import dev.sonde.mine.span.Frequent;
import dev.sonde.mine.span.MineOptions;
import dev.sonde.mine.span.Miner;
import dev.sonde.mine.span.MiningLimits;
import dev.sonde.report.Answer;
import dev.sonde.report.mine.MineResult;
import dev.sonde.report.mine.MineText;
import dev.sonde.report.page.Page;
import dev.sonde.report.page.PatternsDocument;
import dev.sonde.report.page.Sources;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the patterns that are spread over a flat profile. */
public final class MineOperation {
    private static final double SUPPORT_FOR_ALL = 0.01;
    private static final int MAX_THREADS = 1024;
    private static final Duration LONGEST = Duration.ofDays(365);

    /**
     * What to mine.
     *
     * @param event what weighs; null for the profile's default
     * @param page where to draw the patterns too, if anywhere
     * @param sources folders and jars with the source files for that page
     */
    public record Options(
            Path file,
            @Nullable String event,
            FlowSettings flow,
            Wanted wanted,
            @Nullable Path page,
            List<Path> sources) {
        public Options {
            if (page != null && wanted.all) {
                throw new InputException(
                        "--report draws a few findings, and --all lists every pattern. Leave one of them out.");
            }
            if (page == null && !sources.isEmpty()) {
                throw new InputException("--sources applies only to --report. Give both, or neither.");
            }
        }
    }

    /**
     * Which patterns are wanted, and what finding them may take. Null fields take defaults that depend on {@code all}.
     *
     * @param all whether to list every frequent pattern, and not a few that cost much
     * @param paths whether only straight sequences count
     */
    public record Wanted(
            boolean all,
            @Nullable Double minSupport,
            @Nullable Integer minGraphs,
            @Nullable Integer maxEdges,
            boolean paths,
            @Nullable Integer limit,
            int instances,
            int threads,
            Duration time) {
        public Wanted {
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
        }

        /** The costliest patterns; a null limit takes the default. */
        public static Wanted costliest(@Nullable Integer limit) {
            int threads = Runtime.getRuntime().availableProcessors();
            return new Wanted(false, null, null, null, false, limit, USUAL_INSTANCES, threads, USUAL_TIME);
        }

        private MineOptions forMiner() {
            double support = requireNonNullElse(
                    minSupport, all && minGraphs == null ? SUPPORT_FOR_ALL : SupportThreshold.NO_SUPPORT);
            return new MineOptions(
                    new SupportThreshold(support, requireNonNullElse(minGraphs, 1)),
                    requireNonNullElse(maxEdges, all ? Integer.MAX_VALUE : CostlyPatterns.USUAL_EDGES),
                    paths,
                    threads);
        }
    }

    private MineOperation() {}

    public static Answer<MineResult> run(Options options, Progress progress) {
        Path page = options.page;
        if (page != null) {
            Outputs.requireReplaceable(page, FileKinds.PAGE, List.of(options.file));
        }
        // The sources are opened first, so that a wrong path does not cost a long mining.
        try (Sources sources = new Sources(options.sources)) {
            Answer<MineResult> answer =
                    mine(options.flow.read(options.file, options.event), options.flow.inBlocks(), options.wanted);
            answer.warnings().forEach(progress::warn);
            if (page != null) {
                byte[] html = Page.of(
                        List.of(PatternsDocument.of(String.valueOf(options.file.getFileName()), answer, sources)));
                Outputs.replace(page, FileKinds.PAGE, stream -> stream.write(html));
            }
            return answer;
        }
    }

    /** The same for graphs that have been made already. */
    public static Answer<MineResult> mine(Flow flow, boolean inBlocks, Wanted wanted) {
        Corpus corpus = new Corpus(flow.graphs());
        MiningLimits limits = MiningLimits.of(wanted.time);
        List<String> warnings = new ArrayList<>(flow.warnings());
        MineResult result;
        if (wanted.all) {
            List<Frequent> all = Miner.all(corpus, wanted.forMiner(), limits);
            int shown = Math.min(all.size(), requireNonNullElse(wanted.limit, all.size()));
            warnings.addAll(limits.warnings());
            MineResult.Basis basis =
                    MineResult.Basis.of(flow, corpus, inBlocks, limits.reached().orElse(null));
            result = new MineResult.All(basis, warnings, corpus, all.subList(0, shown), all.size());
        } else {
            int count = requireNonNullElse(wanted.limit, CostlyPatterns.USUAL_COUNT);
            CostlyPatterns chosen = CostlyPatterns.of(corpus, wanted.forMiner(), limits, count, wanted.instances);
            warnings.addAll(chosen.warnings());
            warnings.addAll(limits.warnings());
            MineResult.Basis basis =
                    MineResult.Basis.of(flow, corpus, inBlocks, limits.reached().orElse(null));
            double weight =
                    flow.graphs().stream().mapToDouble(FlowGraph::weight).sum();
            result = new MineResult.Chosen(basis, warnings, chosen.costly(), chosen.list(), weight);
        }
        return Answer.of(MineText.headline(result), result, warnings);
    }

    private static void atLeast(int least, @Nullable Integer given, String flag) {
        if (given != null && given < least) {
            throw new InputException(flag + " must be at least " + least + ".");
        }
    }
}
