package dev.sonde.benchmarks.diff;

import dev.sonde.benchmarks.measure.Benchmark;
import dev.sonde.benchmarks.measure.Checkout;
import dev.sonde.common.stats.Quantiles;
import dev.sonde.diff.ComparedRun;
import dev.sonde.diff.Comparison;
import dev.sonde.diff.Diff;
import dev.sonde.diff.DiffFinding;
import dev.sonde.diff.DiffOptions;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Random;

/** Draws comparisons from pools of real runs, and judges them with the defaults of {@code sonde diff}. */
public final class DiffBenchmark implements Benchmark {
    private static final String CULPRIT = Indexer.class.getName() + ".fingerprint";
    private static final int POOL_SIZE = 28;
    private static final int COMPARISONS = 100;
    private static final int TARGET_RUNS = 10;
    private static final int MOST_FALSE_ALARMS = 5;
    private static final int LEAST_FIRST = 90;
    /** A larger regression would make the target easier than it is meant to be. */
    private static final double LARGEST_GAIN = 0.06;

    @Override
    public String usage() {
        return "[FOLDER [RUNS]]  False alarms and found regressions of diff. It records the runs that FOLDER lacks.";
    }

    @Override
    public boolean run(Checkout checkout, List<String> arguments, PrintStream out) throws Exception {
        Path folder = arguments.isEmpty() ? checkout.cache("diff") : Files.createDirectories(Path.of(arguments.get(0)));
        int size = arguments.size() > 1 ? Integer.parseInt(arguments.get(1)) : POOL_SIZE;
        RecordedRuns pools = RecordedRuns.in(folder, size, checkout, out);
        out.printf(
                Locale.ROOT,
                "Two pools of %d runs of %d s, less %d s of warm-up; JDK %s; %d processors%n"
                        + "The regression by the workload's clock: %+.1f%% of the use case%n",
                size,
                RecordedRuns.SECONDS,
                RecordedRuns.WARM_UP.toSeconds(),
                Runtime.version(),
                Runtime.getRuntime().availableProcessors(),
                100 * pools.gain());
        boolean met = false;
        for (int runs : List.of(TARGET_RUNS, 3)) {
            if (2 * runs > size) {
                out.println(runs + " runs a side need pools of " + 2 * runs + ".");
            } else {
                met |= draw(pools, runs, out) && runs == TARGET_RUNS && pools.gain() <= LARGEST_GAIN;
            }
        }
        out.println(met ? "The targets are met." : "A target is missed.");
        return met;
    }

    private static boolean draw(RecordedRuns pools, int runs, PrintStream out) {
        Random random = new Random(runs);
        int falseAlarms = 0;
        int first = 0;
        int others = 0;
        List<DiffFinding> found = new ArrayList<>();
        List<Double> detectable = new ArrayList<>();
        for (int i = 0; i < COMPARISONS; i++) {
            List<ComparedRun> same = pick(i % 2 == 0 ? pools.usual() : pools.regressed(), 2 * runs, random);
            Comparison identical =
                    Diff.compare(same.subList(0, runs), same.subList(runs, 2 * runs), DiffOptions.DEFAULT);
            if (!identical.regressions().isEmpty() || !identical.improvements().isEmpty()) {
                falseAlarms++;
            }
            detectable.add(Objects.requireNonNullElse(identical.detectable(), Double.POSITIVE_INFINITY));
            List<DiffFinding> regressions = Diff.compare(
                            pick(pools.usual(), runs, random),
                            pick(pools.regressed(), runs, random),
                            DiffOptions.DEFAULT)
                    .regressions();
            List<DiffFinding> culprits = regressions.stream()
                    .filter(finding -> finding.method().equals(CULPRIT))
                    .toList();
            found.addAll(culprits);
            first += regressions.stream().limit(1).anyMatch(culprits::contains) ? 1 : 0;
            others += regressions.size() > culprits.size() ? 1 : 0;
        }
        out.printf(
                Locale.ROOT,
                "%d runs a side, %d comparisons each%n"
                        + "  identical code: %d false alarms (any regression or improvement);"
                        + " median detectable change %.1f%%%n"
                        + "  regression: %d found, %d ranked first, %d blame another method; median estimate %+.1f%%%n",
                runs,
                COMPARISONS,
                falseAlarms,
                100 * Quantiles.median(detectable, value -> value),
                found.size(),
                first,
                others,
                100 * Quantiles.median(found, DiffFinding::change));
        return falseAlarms <= MOST_FALSE_ALARMS && first >= LEAST_FIRST;
    }

    private static List<ComparedRun> pick(List<ComparedRun> pool, int count, Random random) {
        List<ComparedRun> shuffled = new ArrayList<>(pool);
        Collections.shuffle(shuffled, random);
        return shuffled.subList(0, count);
    }
}
