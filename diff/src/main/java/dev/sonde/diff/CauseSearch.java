package dev.sonde.diff;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Explains a use case's change with few causes. It takes out the method that explains most and looks at the rest again,
 * until the rest is the same on both sides. So it reports neither the callers of a cause, nor methods whose share fell
 * only because a cause's share rose.
 */
final class CauseSearch {
    private static final int MAX_CAUSES = 100;
    /** A callee that accounts for at least this part of its caller's change is the cause of that change. */
    private static final double MOST = 0.7;
    /** A callee that accounts for at least this part may be one of a few causes, and not one of many small ones. */
    private static final double MUCH = 0.25;
    /**
     * Penalties on a candidate's score, in units of deviance: for being a large part of the use case, and for leaving a
     * rest whose absolute cost changed.
     */
    private static final double SIZE_PENALTY = 4;

    private static final double LEVEL_PENALTY = 12;
    private static final double LEAST_LEVEL_ERROR = 0.05;

    /** The logarithm of a change in the cost per operation that the machine's speed seldom makes. */
    private static final double BEYOND_THE_MACHINE = Math.log(2);

    /** @param changedItself false if the operations show that it is the others that changed */
    private record Candidate(int method, boolean self, boolean changedItself, double score) {}

    private final UseCaseRuns runs;
    private final Paths paths;
    private final MethodCounts counts;
    private final double threshold;

    /** @param threshold the p-value up to which a method is a candidate */
    CauseSearch(UseCaseRuns runs, double threshold) {
        this.runs = runs;
        this.paths = runs.paths;
        this.counts = new MethodCounts(paths);
        this.threshold = threshold;
    }

    List<ChangedPaths> causes() {
        List<ChangedPaths> causes = new ArrayList<>();
        for (Optional<Candidate> next = best(); next.isPresent() && causes.size() < MAX_CAUSES; next = best()) {
            int method = next.get().method();
            ChangedPaths cause = next.get().self() ? own(method) : descend(method);
            causes.add(cause);
            counts.remove(cause.paths());
        }
        return causes;
    }

    private Optional<Candidate> best() {
        List<Candidate> candidates = new ArrayList<>();
        for (int method = 0; method < paths.methodCount(); method++) {
            consider(method, true, counts.self.get(method), candidates);
            consider(method, false, counts.inclusive.get(method), candidates);
        }
        return candidates.stream()
                .max(Comparator.comparing(Candidate::changedItself).thenComparingDouble(Candidate::score));
    }

    private void consider(int method, boolean self, ReplicateCounts part, List<Candidate> candidates) {
        if (!counts.isTestable(part)) {
            return;
        }
        ReferenceTest contrast = new ReferenceTest(part, counts.total.minus(part), runs.noise);
        if (contrast.pValue() > threshold) {
            return;
        }
        // Shares cannot tell "this grew" from "all else shrank". Absolute costs can. Where they are too noisy, the
        // smaller part is taken to be the one that changed.
        AbsoluteChange rest = runs.level(contrast.reference());
        double shift = Math.pow((rest.after() - rest.before()) / Math.max(LEAST_LEVEL_ERROR, rest.error()), 2);
        double size = Math.min(part.before() / counts.total.before(), part.after() / counts.total.after());
        double penalty = LEVEL_PENALTY * shift / (shift + LEVEL_PENALTY) + SIZE_PENALTY * size;
        double others = Math.abs(rest.after() - rest.before());
        boolean othersChanged = runs.counted
                && others > Math.max(BEYOND_THE_MACHINE, 2 * rest.error())
                && others > Math.abs(rest.after() - rest.before() + contrast.growth());
        candidates.add(new Candidate(method, self, !othersChanged, contrast.deviance() - penalty));
    }

    private ChangedPaths own(int method) {
        return new ChangedPaths(method, true, Paths.both(paths.endingIn(method), counts.remaining), List.of());
    }

    /** Follows a change down the calls to where it starts. */
    private ChangedPaths descend(int start) {
        ReplicateCounts reference = counts.total.minus(counts.inclusive.get(start));
        Set<Integer> visited = new HashSet<>();
        int method = start;
        while (true) {
            visited.add(method);
            BitSet set = Paths.both(paths.through(method), counts.remaining);
            ReferenceTest whole = against(reference, set);
            Map<Integer, BitSet> callees = paths.byCallee(method, set);
            Map.Entry<Integer, BitSet> largest = callees.entrySet().stream()
                    .max(Comparator.comparingDouble(
                            callee -> against(reference, callee.getValue()).change() / whole.change()))
                    .orElseThrow();
            int callee = largest.getKey();
            if (visited.contains(callee) || !isCause(whole, against(reference, largest.getValue()), callee)) {
                return new ChangedPaths(method, callees.keySet().equals(Set.of(Paths.NONE)), set, List.of());
            }
            if (callee == Paths.NONE) {
                return own(method);
            }
            method = callee;
        }
    }

    private boolean isCause(ReferenceTest whole, ReferenceTest branch, int callee) {
        ReplicateCounts reference = whole.reference();
        if (callee != Paths.NONE) {
            ReferenceTest elsewhere =
                    new ReferenceTest(counts.inclusive.get(callee).minus(branch.part()), reference, runs.noise);
            boolean widelyUsed = elsewhere.before() > branch.before() && elsewhere.after() > MUCH * branch.after();
            if (widelyUsed && elsewhere.growth() / branch.growth() < MUCH) {
                // It is as fast as ever for its other callers.
                return false;
            }
        }
        ReferenceTest others = new ReferenceTest(whole.part().minus(branch.part()), reference, runs.noise);
        double likeness = others.growth() / branch.growth();
        double explained = branch.change() / whole.change();
        if (explained >= MOST) {
            return likeness < MOST || others.pValue() > threshold;
        }
        // One of a few separate causes stands out from the caller's other work; one of many alike does not.
        return explained >= MUCH
                && likeness < MOST
                && new ReferenceTest(branch.part(), others.part(), runs.noise).pValue() <= threshold;
    }

    private ReferenceTest against(ReplicateCounts reference, BitSet set) {
        return new ReferenceTest(paths.samples(set), reference, runs.noise);
    }
}
