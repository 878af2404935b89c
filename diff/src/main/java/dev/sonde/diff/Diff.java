package dev.sonde.diff;

import dev.sonde.common.stats.FalseDiscovery;
import dev.sonde.diff.Comparison.PerOperation;
import dev.sonde.diff.Comparison.Shortfall;
import dev.sonde.diff.Comparison.UseCase;
import dev.sonde.profile.Location;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares runs before a change with runs after it. */
public final class Diff {
    /** A use case below this share of the compared cost does not decide whether there are enough data. */
    private static final double MAIN_SHARE = 0.05;
    /** Candidates are gathered as if there were this many discoveries; the cut-off then decides. */
    private static final int EXPECTED_DISCOVERIES = 10;

    private static final int MOST_RUNS = 1000;

    /**
     * The parts of the false discovery rate that go to slowdowns of all methods alike, and to allocation and the
     * collector. The tests of methods and timings overlap and ignore small changes, so they use little of their rate,
     * and all tests together stay within it.
     */
    private static final double EVEN_PART = 2.0 / 3;

    private static final double MEMORY_PART = 0.25;

    private final ComparisonDesign design;
    private final DiffOptions options;
    private final int tests;
    private final int countedUseCases;

    private Diff(ComparisonDesign design) {
        this.design = design;
        options = design.options;
        tests = Math.max(
                1, design.useCases.stream().mapToInt(runs -> runs.tests).sum());
        countedUseCases = (int) Math.max(
                1, design.useCases.stream().filter(runs -> runs.counted).count());
    }

    /** Throws {@link dev.sonde.common.InputException} if the runs have nothing that can be compared. */
    public static Comparison compare(List<ComparedRun> before, List<ComparedRun> after, DiffOptions options) {
        PairedRuns runs = PairedRuns.of(before, after);
        return new Diff(new ComparisonDesign(runs.before(), runs.after(), runs.partial(), options))
                .judge(new FailedAnswers(runs));
    }

    private Comparison judge(FailedAnswers failed) {
        double rate = options.falseDiscoveryRate();
        double threshold = rate * Math.min(1, (double) EXPECTED_DISCOVERIES / tests);
        List<UseCaseCandidates> candidates = design.useCases.stream()
                .map(runs -> new UseCaseCandidates(runs, threshold))
                .toList();
        // Only causes count as discoveries. Counting their callers too would raise the cut-off, and let in more false
        // findings.
        double cutoff =
                FalseDiscovery.cutoff(candidates.stream().flatMapToDouble(UseCaseCandidates::pValues), tests, rate);
        double restCutoff = FalseDiscovery.cutoff(
                candidates.stream().mapToDouble(UseCaseCandidates::restPValue), countedUseCases, EVEN_PART * rate);
        List<DiffFinding> inMethods = candidates.stream()
                .flatMap(useCase -> useCase.findings(cutoff, restCutoff, options.minEffect()).stream())
                .map(this::located)
                .toList();
        Timings timings = new Timings(design);
        MemoryChanges memory = new MemoryChanges(design, inMethods);
        List<DiffFinding> findings =
                FindingOrder.of(Stream.of(inMethods, timings.findings(inMethods), memory.findings(MEMORY_PART * rate))
                        .flatMap(List::stream)
                        .toList());
        List<String> warnings = new ArrayList<>(design.warnings);
        warnings.addAll(failed.warnings);
        warnings.addAll(Mismatches.between(design.before, design.after));
        if (findings.stream().anyMatch(Diff::couldBeTraffic)) {
            warnings.add("Outside use cases, a method that grew with all its callees may only have had more of the"
                    + " traffic. Record with use cases to rule that out.");
        }
        return new Comparison(
                new Comparison.Basis(
                        design.event.name(),
                        design.event.unit(),
                        design.replication,
                        design.before.size(),
                        design.after.size(),
                        rate,
                        options.minEffect(),
                        tests),
                finite(detectable(1)),
                shortfall(Math.min(design.before.size(), design.after.size())),
                findings.stream().filter(finding -> finding.change() > 0).toList(),
                findings.stream()
                        .filter(finding -> finding.change() < 0 && failed.of(finding.useCase()) == null)
                        .toList(),
                candidates.stream()
                        .flatMap(useCase -> useCase.moved().stream())
                        .distinct()
                        .toList(),
                design.useCases.stream()
                        .map(runs -> summary(runs, timings, memory, failed))
                        .sorted(Comparator.comparingDouble(UseCase::share).reversed())
                        .toList(),
                List.copyOf(design.uncompared),
                new Comparison.Sides(List.of(), List.of(), 0, List.copyOf(warnings)));
    }

    private DiffFinding located(DiffFinding finding) {
        if (!ChangedLines.concern(finding)) {
            return finding;
        }
        Map<String, String> files = new HashMap<>();
        List<ComparedRun> costly = finding.change() > 0 ? design.after : design.before;
        costly.forEach(run -> files.putAll(run.info().sourceFiles()));
        ChangedLines lines = new ChangedLines(
                finding,
                design.stacks(design.before, finding.useCase()),
                design.stacks(design.after, finding.useCase()));
        Location line = lines.inApplication(design.paths.scope, files);
        return finding.at(new DiffFinding.Source("", 0, line), Double.NaN);
    }

    private static boolean couldBeTraffic(DiffFinding finding) {
        return finding.useCase().isEmpty() && finding.place() == DiffFinding.Place.CALLEES;
    }

    private UseCase summary(UseCaseRuns runs, Timings timings, MemoryChanges memory, FailedAnswers failed) {
        PerOperation perOperation = null;
        if (runs.counted) {
            AbsoluteChange level = runs.level(runs.methods.total);
            ChangeEstimate change = level.estimate();
            perOperation = new PerOperation(
                    Math.exp(level.before()),
                    Math.exp(level.after()),
                    change.change(),
                    change.low(),
                    change.high(),
                    Math.max(options.minEffect(), sensitivity(runs).everywhere(1)));
        }
        return new UseCase(
                runs.name,
                runs.share,
                samples(runs.before()),
                samples(runs.after()),
                finite(detectable(runs, 1)),
                perOperation,
                null,
                timings.latency(runs.name),
                memory.allocation(runs.name),
                failed.of(runs.name));
    }

    private static long samples(List<UseCaseReplicate> units) {
        return Math.round(units.stream().mapToDouble(unit -> unit.total.count()).sum());
    }

    private Sensitivity sensitivity(UseCaseRuns runs) {
        double rate = options.falseDiscoveryRate();
        return new Sensitivity(runs, rate / tests, EVEN_PART * rate / countedUseCases);
    }

    private double detectable(UseCaseRuns runs, double times) {
        return Math.max(options.minEffect(), runs.scale() * sensitivity(runs).inOneMethod(times));
    }

    private double detectable(double times) {
        List<UseCaseRuns> gated = design.namedUseCases();
        DoubleSummaryStatistics shares =
                gated.stream().mapToDouble(runs -> runs.share).summaryStatistics();
        double least = Math.min(MAIN_SHARE * shares.getSum(), shares.getMax());
        return gated.stream()
                .filter(runs -> runs.share >= least)
                .mapToDouble(runs -> detectable(runs, times))
                .max()
                .orElseThrow();
    }

    private @Nullable Shortfall shortfall(int runs) {
        Double wanted = options.detect();
        if (wanted == null || detectable(1) <= wanted) {
            return null;
        }
        double times = Noise.least(1, MOST_RUNS, guess -> detectable(guess) <= wanted);
        return new Shortfall(wanted, times < MOST_RUNS ? (int) Math.ceil(runs * (times - 1)) : null);
    }

    private static @Nullable Double finite(double value) {
        return Double.isFinite(value) ? value : null;
    }
}
