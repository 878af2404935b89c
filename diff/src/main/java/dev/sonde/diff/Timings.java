package dev.sonde.diff;

import dev.sonde.common.stats.FalseDiscovery;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares what was timed exactly, and not sampled: latencies, statements and outbound calls. */
final class Timings {
    private static final double LEAST_EXECUTIONS = 20;

    private final Map<String, Comparison.Latency> latencies = new HashMap<>();
    private final List<DiffFinding> candidates = new ArrayList<>();
    private final DiffOptions options;
    private int tests;
    private double nanosBefore;

    Timings(ComparisonDesign design) {
        options = design.options;
        boolean runs = design.replicatesAreRuns();
        List<RunTotals> old = design.replicateTotals(design.before);
        List<RunTotals> now = design.replicateTotals(design.after);
        Map<String, String> files = new HashMap<>(design.before.get(0).info().sourceFiles());
        design.after.forEach(run -> files.putAll(run.info().sourceFiles()));
        Set<String> names = new TreeSet<>();
        old.forEach(totals -> names.addAll(totals.latencies.keySet()));
        names.removeAll(design.partial);
        for (String name : names) {
            UseCaseLatencies was = UseCaseLatencies.of(name, old);
            UseCaseLatencies is = UseCaseLatencies.of(name, now);
            nanosBefore += was.all().mean() * was.all().count();
            if (Math.min(was.all().count(), is.all().count()) >= LEAST_EXECUTIONS) {
                latencies.put(name, new Comparison.Latency(millis(was.all()), millis(is.all())));
                OutcallChanges outcalls = new OutcallChanges(was, is);
                candidates.addAll(outcalls.candidates(runs, options.minEffect(), files));
                candidates.addAll(new LatencyChange(was, is, runs).candidates());
                tests += outcalls.identities().size() + LatencyChange.TESTS;
            }
        }
    }

    private static Comparison.Millis millis(Distribution nanos) {
        return new Comparison.Millis(nanos.mean() / 1e6, nanos.quantile(0.95) / 1e6, nanos.quantile(0.99) / 1e6);
    }

    Comparison.@Nullable Latency latency(String useCase) {
        return latencies.get(useCase);
    }

    /**
     * A use case gets at most one finding on its latency in each direction. A change in the mean is reported only if no
     * other finding explains it.
     */
    List<DiffFinding> findings(List<DiffFinding> inMethods) {
        if (!options.judgesTimings()) {
            return List.of();
        }
        double cutoff = FalseDiscovery.cutoff(
                candidates.stream().mapToDouble(one -> one.size().p()), tests, options.falseDiscoveryRate());
        List<DiffFinding> findings = new ArrayList<>();
        List<DiffFinding> significant =
                candidates.stream().filter(one -> one.size().p() <= cutoff).toList();
        List<DiffFinding> methodsAndLatencies = new ArrayList<>(inMethods);
        significant.stream()
                .filter(one -> one.place() == DiffFinding.Place.LATENCY)
                .forEach(methodsAndLatencies::add);
        for (DiffFinding one : significant) {
            Predicate<DiffFinding> alike = other -> FindingOrder.isAlike(one, other);
            boolean mean = one.timing() != null && one.timing().what().equals("mean");
            boolean explained = one.place() == DiffFinding.Place.LATENCY
                    && Stream.concat(inMethods.stream(), findings.stream())
                            .filter(alike)
                            .anyMatch(other -> mean ? !isSlight(other) : other.place() == DiffFinding.Place.LATENCY);
            // A fast statement can cost much in the object mapper around it. So a change in its count is reported
            // whenever the use case changed in the same direction.
            boolean matters = Math.abs(one.change()) >= options.minEffect()
                    || (one.isCounted() && methodsAndLatencies.stream().anyMatch(alike));
            if (matters && !explained) {
                findings.add(one.withImpact(one.size().impact() / nanosBefore));
            }
        }
        return findings;
    }

    private boolean isSlight(DiffFinding finding) {
        return Math.abs(finding.change()) < options.minEffect();
    }
}
