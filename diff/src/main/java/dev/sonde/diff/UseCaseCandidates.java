package dev.sonde.diff;

import dev.sonde.diff.DiffFinding.CallChange;
import dev.sonde.diff.DiffFinding.Place;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** The candidate causes of one use case, which become findings once the cut-offs over all use cases are known. */
final class UseCaseCandidates {
    /**
     * If the causes leave less than this part of one side's samples to the rest, they changed the cost at least
     * twofold.
     */
    private static final double MINOR_REST = 0.5;

    /**
     * The same for a fivefold change. The rest is then a poor reference: it has few samples, and on one side it runs
     * far less often, so that it is less compiled and start-up is a larger part of it.
     */
    static final double LITTLE_REST = 0.2;

    /** If this part of the rest runs under one method, or in it, that method is named for the rest's change. */
    private static final double NEARLY_ALL = 0.9;

    private final UseCaseRuns runs;
    private final Paths paths;
    private final Sizes sizes;
    private final BitSet reference;
    private final List<ChangedPaths> causes;
    private final List<String> moved;
    private final double threshold;

    UseCaseCandidates(UseCaseRuns runs, double threshold) {
        this.runs = runs;
        this.paths = runs.paths;
        this.sizes = new Sizes(runs);
        this.threshold = threshold;
        MovedCost moves = new MovedCost(runs, new CauseSearch(runs, threshold).causes(), threshold);
        reference = moves.rest;
        causes = moves.causes;
        moved = moves.moved.stream().map(cause -> name(cause, contrast(cause))).toList();
    }

    DoubleStream pValues() {
        return causes.stream().mapToDouble(cause -> contrast(cause).pValue());
    }

    /** Whether the unchanged rest changed after all, per operation; 1 where operations were not counted. */
    double restPValue() {
        ReplicateCounts rest = paths.samples(reference);
        // A side without samples has no measured level, so the change must show in the counts of samples too.
        return runs.counted ? Math.max(runs.level(rest).pValue(), sizes.samplingPValue(rest)) : 1;
    }

    List<String> moved() {
        return moved;
    }

    List<DiffFinding> findings(double cutoff, double restCutoff, double minEffect) {
        List<ChangedPaths> significant = RelatedCauses.against(runs, reference)
                .merge(causes.stream()
                        .filter(cause -> contrast(cause).pValue() <= cutoff && !StartUp.explains(runs, cause.paths()))
                        .toList());
        // Unless the rest's change is significant, it is put down to the machine.
        boolean restChanged = runs.counted && restPValue() <= restCutoff;
        boolean perOperation = restChanged || (runs.counted && restMisleads(significant));
        List<DiffFinding> findings = new ArrayList<>();
        for (ChangedPaths cause : significant) {
            Optional<ChangeEstimate> size =
                    perOperation ? perOperation(cause, restChanged) : Optional.of(sizes.againstRest(contrast(cause)));
            size.ifPresent(estimate -> findings.add(finding(cause, estimate)));
        }
        if (restChanged && !StartUp.explains(runs, reference)) {
            DiffFinding rest = everywhere(!significant.isEmpty());
            if (rest.place() != Place.EVERYWHERE || !isSideEffect(rest, findings)) {
                findings.add(rest);
            }
        }
        findings.removeIf(finding -> Math.abs(finding.change()) < minEffect);
        return findings;
    }

    /** The part of the samples that is in none of these causes, on the side where that is less. */
    private double outside(List<ChangedPaths> some) {
        BitSet set = paths.all();
        some.forEach(cause -> set.andNot(cause.paths()));
        ReplicateCounts left = paths.samples(set);
        return Math.min(left.before() / runs.methods.total.before(), left.after() / runs.methods.total.after());
    }

    /** Whether these causes are too large to be measured against the rest, and the operations can do it better. */
    private boolean restMisleads(List<ChangedPaths> significant) {
        double outside = outside(significant);
        if (outside >= MINOR_REST) {
            return false;
        }
        ChangeEstimate measured = runs.level(runs.methods.total).estimate();
        double sum = significant.stream()
                .mapToDouble(cause -> sizes.againstRest(contrast(cause)).change())
                .sum();
        boolean agrees = Balance.of(sum, measured).addsUp();
        if (measured.excludesZero()) {
            return outside < LITTLE_REST || !agrees;
        }
        boolean confirmed = Math.log1p(measured.change()) / Math.log1p(sum) > 0.5 && measured.holds(sum);
        return !agrees && !confirmed;
    }

    /** Empty for a cause that differs from the rest, but whose own cost is not shown to have changed. */
    private Optional<ChangeEstimate> perOperation(ChangedPaths cause, boolean restChanged) {
        ReferenceTest contrast = contrast(cause);
        ChangeEstimate own = sizes.perOperation(contrast.part());
        ChangeEstimate relative = sizes.againstRest(contrast);
        double speed = runs.level(contrast.reference()).ratio();
        // A method whose cost stayed the same while all else changed differs from the rest, but is no cause.
        if (!(own.change() / (Math.min(1, speed) * relative.change()) > 0.5)
                || sizes.samplingPValue(contrast.part()) > threshold) {
            return Optional.empty();
        }
        ChangeEstimate measured = runs.level(runs.methods.total).estimate();
        if (own.excludesZero()) {
            // Where a sizeable rest and the operations disagree, and neither is shown to be wrong, either may be right.
            boolean restIsWrong = restChanged || outside(causes) < LITTLE_REST || isFivefold(measured.change());
            return Optional.of(restIsWrong ? own : own.spanning(relative));
        }
        if (!measured.excludesZero() || measured.change() * own.change() < 0) {
            return Optional.empty();
        }
        // The runs scatter too much to show this cause by itself, so the rest gives the limit that is nearer to zero.
        return Optional.of(
                own.change() > 0
                        ? new ChangeEstimate(own.change(), Math.min(own.change(), relative.low()), own.high())
                        : new ChangeEstimate(own.change(), own.low(), Math.max(own.change(), relative.high())));
    }

    /** Whether the causes of a change of five times or more explain the rest's change: see {@link #LITTLE_REST}. */
    private boolean isSideEffect(DiffFinding rest, List<DiffFinding> findings) {
        double sum = findings.stream().mapToDouble(DiffFinding::change).sum();
        double part = rest.change() / sum;
        return isFivefold(runs.level(runs.methods.total).ratio() - 1) && part > 0 && part < 1;
    }

    private static boolean isFivefold(double change) {
        return 1 + change >= 1 / LITTLE_REST || 1 + change <= LITTLE_REST;
    }

    private DiffFinding finding(ChangedPaths cause, ChangeEstimate size) {
        ReferenceTest contrast = contrast(cause);
        String name = name(cause, contrast);
        boolean oneSide = !name.equals(paths.name(cause.method()));
        double before = runs.scale() * contrast.part().before() / runs.methods.total.before();
        ChangeEstimate scaled = size.times(runs.scale()).savingAtMost(before);
        long samplesBefore = Math.round(contrast.part().before());
        long samplesAfter = Math.round(contrast.part().after());
        Place place = !oneSide
                ? cause.self() && cause.through().isEmpty() ? Place.SELF : Place.CALLEES
                : Math.min(samplesBefore, samplesAfter) > 0 ? Place.REPLACED : Place.ONE_SIDE;
        return new DiffFinding(
                name,
                runs.name,
                scaled.asSize(contrast.pValue(), before, size.change() * runs.share),
                new DiffFinding.Origin(
                        place,
                        oneSide ? paths.name(cause.method()) : caller(cause, contrast),
                        cause.through().stream()
                                .map(method -> name(method, contrast.change(), 0))
                                .toList()),
                samplesBefore,
                samplesAfter,
                calls(name, (before + scaled.change()) / before),
                DiffFinding.Source.UNKNOWN,
                null);
    }

    /** @param isPart whether the rest differs from other code, so that the machine alone cannot be the reason */
    private DiffFinding everywhere(boolean isPart) {
        ReplicateCounts rest = paths.samples(reference);
        AbsoluteChange level = runs.level(rest);
        double before = rest.before() / runs.methods.total.before();
        ChangeEstimate size =
                rest.before() > 0 && rest.after() > 0 ? level.estimate().times(before) : sizes.perOperation(rest);
        MethodCounts counts = new MethodCounts(paths);
        counts.remove(Paths.without(paths.all(), reference));
        int root = root(counts);
        String name = root == Paths.NONE ? runs.name : paths.name(root);
        boolean inOne = isPart && root != Paths.NONE && counts.self.get(root).total() >= NEARLY_ALL * rest.total();
        return new DiffFinding(
                name,
                runs.name,
                size.savingAtMost(before).asSize(restPValue(), before, size.change() * runs.share),
                DiffFinding.Origin.of(inOne ? Place.SELF : Place.EVERYWHERE),
                Math.round(rest.before()),
                Math.round(rest.after()),
                calls(name, level.ratio()),
                DiffFinding.Source.UNKNOWN,
                null);
    }

    /** The innermost method that nearly all of the rest runs under. */
    private int root(MethodCounts rest) {
        int heaviest = reference.stream()
                .boxed()
                .max(Comparator.comparingDouble(path -> paths.samples(path).total()))
                .orElseThrow();
        int root = Paths.NONE;
        for (int method : paths.methods(heaviest)) {
            if (!paths.isPlaceholder(method) && rest.inclusive.get(method).total() >= NEARLY_ALL * rest.total.total()) {
                root = method;
            }
        }
        return root;
    }

    private String name(ChangedPaths cause, ReferenceTest contrast) {
        ReplicateCounts rest = contrast.reference();
        double samples = Math.abs(contrast.change()) * (contrast.change() > 0 ? rest.after() : rest.before());
        return name(
                cause.method(), contrast.change(), paths.name(cause.method()).isEmpty() ? 0 : samples / 2);
    }

    /**
     * A placeholder is named after its largest method on the costlier side if that is large enough, and else after its
     * caller.
     */
    private String name(int method, double change, double leastSamples) {
        ToDoubleFunction<ReplicateCounts> costlier = change > 0 ? ReplicateCounts::after : ReplicateCounts::before;
        return paths.placeholderMethods(method).entrySet().stream()
                .filter(one -> costlier.applyAsDouble(one.getValue()) > leastSamples)
                .max(Map.Entry.comparingByValue(Comparator.comparingDouble(costlier)))
                .map(Map.Entry::getKey)
                .orElse(paths.name(method));
    }

    private String caller(ChangedPaths cause, ReferenceTest whole) {
        BitSet own = Paths.both(cause.paths(), paths.through(cause.method()));
        return paths.byCaller(cause.method(), own).entrySet().stream()
                .filter(caller -> caller.getKey() != Paths.NONE
                        && runs.contrast(caller.getValue(), reference).change() / whole.change() > 0.5)
                .map(caller -> name(caller.getKey(), whole.change(), 0))
                .findFirst()
                .orElse("");
    }

    private @Nullable CallChange calls(String method, double costRatio) {
        double ratio = callRate(method, runs.split, runs.units.size()) / callRate(method, 0, runs.split);
        return ratio > 0 && Double.isFinite(ratio) ? CallChange.of(ratio, costRatio) : null;
    }

    /** Calls per operation or, failing that, per cost of the unchanged rest, in the replicates that counted calls. */
    private double callRate(String method, int from, int to) {
        ReplicateCounts rest = paths.samples(reference);
        double calls = 0;
        double work = 0;
        for (int i = from; i < to; i++) {
            UseCaseReplicate unit = runs.units.get(i);
            if (!unit.calls.isEmpty()) {
                calls += unit.calls.getOrDefault(method, 0.0);
                work += runs.counted ? unit.operations : rest.each[i] * unit.sampleValue();
            }
        }
        return calls / work;
    }

    private ReferenceTest contrast(ChangedPaths cause) {
        return runs.contrast(cause.paths(), reference);
    }
}
