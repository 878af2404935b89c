package dev.sonde.diff;

import dev.sonde.common.stats.FalseDiscovery;
import dev.sonde.diff.Comparison.PerOperation;
import dev.sonde.diff.Comparison.Shortfall;
import dev.sonde.diff.Comparison.UseCase;
import dev.sonde.profile.Location;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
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

    private Diff(ComparisonDesign design, DiffOptions options) {
        this.design = design;
        this.options = options;
        tests = Math.max(
                1, design.useCases.stream().mapToInt(runs -> runs.tests).sum());
        countedUseCases = (int) Math.max(
                1, design.useCases.stream().filter(runs -> runs.counted).count());
    }

    /** Throws {@link dev.sonde.common.InputException} if the runs have nothing that can be compared. */
    public static Comparison compare(List<ComparedRun> before, List<ComparedRun> after, DiffOptions options) {
        PairedRuns runs = PairedRuns.of(before, after);
        return new Diff(new ComparisonDesign(runs.before(), runs.after(), runs.partial(), options), options)
                .judge(runs.before(), runs.after(), new FailedAnswers(runs));
    }

    private Comparison judge(List<ComparedRun> before, List<ComparedRun> after, FailedAnswers failed) {
        double rate = options.falseDiscoveryRate();
        double threshold = rate * Math.min(1, (double) EXPECTED_DISCOVERIES / tests);
        List<UseCaseCandidates> candidates = design.useCases.stream()
                .map(runs -> new UseCaseCandidates(runs, design.share(runs), threshold))
                .toList();
        // Only causes count as discoveries. Counting their callers too would raise the cut-off, and let in more false
        // findings.
        double cutoff =
                FalseDiscovery.cutoff(candidates.stream().flatMapToDouble(UseCaseCandidates::pValues), tests, rate);
        double restCutoff = FalseDiscovery.cutoff(
                candidates.stream().mapToDouble(UseCaseCandidates::restPValue), countedUseCases, EVEN_PART * rate);
        List<DiffFinding> inMethods = candidates.stream()
                .flatMap(useCase -> useCase.findings(cutoff, restCutoff, options.minEffect()).stream())
                .map(finding -> located(finding, before, after))
                .toList();
        Timings timings = new Timings(before, after, design, options);
        MemoryChanges memory = new MemoryChanges(before, after, design, options, inMethods);
        List<DiffFinding> findings =
                FindingOrder.of(Stream.of(inMethods, timings.findings(inMethods), memory.findings(MEMORY_PART * rate))
                        .flatMap(List::stream)
                        .toList());
        List<String> warnings = new ArrayList<>(design.warnings);
        warnings.addAll(failed.warnings);
        warnings.addAll(Mismatches.between(before, after));
        if (findings.stream().anyMatch(Diff::couldBeTraffic)) {
            warnings.add("Outside use cases, a method that grew with all its callees may only have had more of the"
                    + " traffic. Record with use cases to rule that out.");
        }
        return new Comparison(
                new Comparison.Basis(
                        design.event.name(),
                        design.event.unit(),
                        design.replication,
                        before.size(),
                        after.size(),
                        rate,
                        options.minEffect(),
                        tests),
                finite(detectable(1)),
                shortfall(Math.min(before.size(), after.size())),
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

    private DiffFinding located(DiffFinding finding, List<ComparedRun> before, List<ComparedRun> after) {
        if (!ChangedLines.concern(finding)) {
            return finding;
        }
        Map<String, String> files = new HashMap<>();
        (finding.change() > 0 ? after : before)
                .forEach(run -> files.putAll(run.info().sourceFiles()));
        Location line = new ChangedLines(
                        finding, design.stacks(before, finding.useCase()), design.stacks(after, finding.useCase()))
                .inApplication(design.paths.scope, files);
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
                design.share(runs),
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
        double scale = runs.name.isEmpty() ? design.share(runs) : 1;
        return Math.max(options.minEffect(), scale * sensitivity(runs).inOneMethod(times));
    }

    private double detectable(double times) {
        List<UseCaseRuns> named =
                design.useCases.stream().filter(runs -> !runs.name.isEmpty()).toList();
        List<UseCaseRuns> gated = named.isEmpty() ? design.useCases : named;
        double[] shares = gated.stream().mapToDouble(design::share).toArray();
        double least = Math.min(
                MAIN_SHARE * DoubleStream.of(shares).sum(),
                DoubleStream.of(shares).max().orElseThrow());
        return gated.stream()
                .filter(runs -> design.share(runs) >= least)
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
