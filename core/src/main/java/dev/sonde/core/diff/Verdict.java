package dev.sonde.core.diff;

import dev.sonde.core.diff.Finding.CallChange;
import dev.sonde.core.diff.Finding.Place;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** The candidate causes of one use case, which become findings once the cut-offs over all use cases are known. */
final class Verdict {
    private final UseCaseRuns runs;
    private final Paths paths;
    private final BitSet reference;
    private final Neighbours neighbours;
    private final List<Cause> causes = new ArrayList<>();
    private final List<String> moved = new ArrayList<>();
    private final double share;
    /** Turns a fraction of these paths' cost into the unit of a finding. */
    private final double scale;

    /** @param share the use case's part of the whole profile's cost before */
    Verdict(UseCaseRuns runs, double share, double threshold) {
        this.runs = runs;
        this.paths = runs.paths;
        this.share = share;
        this.scale = runs.name.isEmpty() ? share : 1;
        List<Cause> candidates = new CauseSearch(runs, threshold).causes();
        reference = paths.all();
        candidates.forEach(cause -> reference.andNot(cause.paths()));
        neighbours = new Neighbours(runs, reference);
        BitSet covered = new BitSet();
        for (Cause candidate : candidates) {
            Cause net = neighbours.net(candidate);
            Contrast gross = contrast(candidate);
            boolean widened = !net.equals(candidate);
            if (widened && (contrast(net).pValue() > threshold || contrast(net).change() * gross.change() <= 0)) {
                moved.add(name(candidate, gross));
            } else if (!Paths.without(candidate.paths(), covered).isEmpty()) {
                causes.add(net);
                covered.or(net.paths());
            }
        }
    }

    DoubleStream pValues() {
        return causes.stream().mapToDouble(cause -> contrast(cause).pValue());
    }

    /** Whether the unchanged rest changed after all, per operation; 1 where operations were not counted. */
    double restPValue() {
        return runs.counted ? runs.level(paths.samples(reference)).pValue() : 1;
    }

    List<String> moved() {
        return moved;
    }

    List<Finding> findings(double cutoff, double restCutoff, double minEffect) {
        List<Finding> findings = new ArrayList<>();
        // Unless the rest's change is significant, it is put down to the machine.
        double speed = 1;
        if (runs.counted && restPValue() <= restCutoff) {
            findings.add(everywhere());
            speed = runs.level(paths.samples(reference)).ratio();
        }
        List<Cause> significant = causes.stream()
                .filter(cause -> contrast(cause).pValue() <= cutoff)
                .toList();
        for (Cause cause : neighbours.merge(significant)) {
            Contrast contrast = contrast(cause);
            // A method that stood still while all else changed differs from the rest, but did not change.
            if ((speed * contrast.after() - contrast.before()) / (Math.min(1, speed) * contrast.change()) > 0.5) {
                findings.add(finding(cause, contrast, speed));
            }
        }
        findings.removeIf(finding -> Math.abs(finding.change()) < minEffect);
        return findings;
    }

    private Finding finding(Cause cause, Contrast contrast, double speed) {
        double unit = scale * contrast.reference().before() / runs.methods.total.before();
        double change = unit * (speed * contrast.after() - contrast.before());
        double restError = speed == 1 ? 0 : runs.level(contrast.reference()).margin() - 1;
        double margin = unit * speed * Math.hypot(contrast.margin(), contrast.after() * restError);
        String name = name(cause, contrast);
        boolean oneSide = !name.equals(paths.name(cause.method()));
        double before = unit * contrast.before();
        return new Finding(
                name,
                runs.name,
                change,
                Math.max(-before, change - margin),
                change + margin,
                contrast.pValue(),
                before,
                change / scale * share,
                oneSide ? Place.ONE_SIDE : cause.self() && cause.through().isEmpty() ? Place.SELF : Place.CALLEES,
                oneSide ? paths.name(cause.method()) : caller(cause, contrast),
                cause.through().stream()
                        .map(method -> name(method, contrast.change(), 0))
                        .toList(),
                Math.round(contrast.part().before()),
                Math.round(contrast.part().after()),
                calls(name, (before + change) / before),
                "",
                0,
                null);
    }

    private Finding everywhere() {
        Counts rest = paths.samples(reference);
        Level level = runs.level(rest);
        double before = rest.before() / runs.methods.total.before();
        String root = root(rest);
        return new Finding(
                root,
                runs.name,
                before * (level.ratio() - 1),
                before * (level.ratio() / level.margin() - 1),
                before * (level.ratio() * level.margin() - 1),
                level.pValue(),
                before,
                before * (level.ratio() - 1) * share,
                Place.EVERYWHERE,
                "",
                List.of(),
                Math.round(rest.before()),
                Math.round(rest.after()),
                calls(root, level.ratio()),
                "",
                0,
                null);
    }

    /** The innermost method that nearly all of the rest runs under. */
    private String root(Counts rest) {
        MethodCounts counts = new MethodCounts(paths);
        counts.remove(Paths.without(paths.all(), reference));
        int heaviest = reference.stream()
                .boxed()
                .max(Comparator.comparingDouble(path -> paths.samples(path).total()))
                .orElseThrow();
        String root = runs.name;
        for (int method : paths.methods(heaviest)) {
            if (!paths.isStandIn(method) && counts.inclusive.get(method).total() >= 0.9 * rest.total()) {
                root = paths.name(method);
            }
        }
        return root;
    }

    private String name(Cause cause, Contrast contrast) {
        Counts rest = contrast.reference();
        double samples = Math.abs(contrast.change()) * (contrast.change() > 0 ? rest.after() : rest.before());
        return name(
                cause.method(), contrast.change(), paths.name(cause.method()).isEmpty() ? 0 : samples / 2);
    }

    /** A stand-in is named after its largest method on the costly side, if that is large enough, else its caller. */
    private String name(int method, double change, double leastSamples) {
        String name = paths.name(method);
        double most = leastSamples;
        for (Map.Entry<String, Counts> one : paths.stoodFor(method).entrySet()) {
            double samples =
                    change > 0 ? one.getValue().after() : one.getValue().before();
            if (samples > most) {
                most = samples;
                name = one.getKey();
            }
        }
        return name;
    }

    private String caller(Cause cause, Contrast whole) {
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
        Counts rest = paths.samples(reference);
        double calls = 0;
        double work = 0;
        for (int i = from; i < to; i++) {
            Unit unit = runs.units.get(i);
            if (!unit.calls.isEmpty()) {
                calls += unit.calls.getOrDefault(method, 0.0);
                work += runs.counted ? unit.operations : rest.each[i] * unit.sampleValue();
            }
        }
        return calls / work;
    }

    private Contrast contrast(Cause cause) {
        return runs.contrast(cause.paths(), reference);
    }
}
