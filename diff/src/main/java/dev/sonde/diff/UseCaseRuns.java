package dev.sonde.diff;

import java.util.BitSet;
import java.util.List;

/** One use case in all replicates of both sides, and the noise between them. */
final class UseCaseRuns {
    final String name;
    final List<UseCaseReplicate> units;
    final int split;
    final boolean counted;
    final boolean replicatesAreRuns;
    final Paths paths;
    final MethodCounts methods;
    final Noise noise;
    final int tests;

    /** The use case's part of the whole profile's cost before. */
    final double share;

    /** The first {@code split} units are the side before. */
    UseCaseRuns(String name, List<UseCaseReplicate> units, int split, boolean counted, ComparisonDesign design) {
        this.name = name;
        this.units = units;
        this.split = split;
        this.counted = counted;
        replicatesAreRuns = design.replicatesAreRuns();
        share = before().stream().mapToDouble(unit -> unit.total.value()).sum() / design.costBefore;
        paths = new Paths(units, split);
        methods = new MethodCounts(paths);
        List<ReplicateCounts> testable = methods.testable();
        noise = Noise.fit(testable, methods.total);
        tests = testable.size();
    }

    /** Turns a fraction of its cost into the unit of a finding, which outside use cases is the profile's cost. */
    double scale() {
        return name.isEmpty() ? share : 1;
    }

    List<UseCaseReplicate> before() {
        return units.subList(0, split);
    }

    List<UseCaseReplicate> after() {
        return units.subList(split, units.size());
    }

    ReferenceTest contrast(BitSet set, BitSet reference) {
        return new ReferenceTest(paths.samples(set), paths.samples(Paths.without(reference, set)), noise);
    }

    /** Measures a change as a share of the whole, whose cost a move leaves as it was. */
    ReferenceTest byShare(BitSet set) {
        return new ReferenceTest(paths.samples(set), methods.total, noise);
    }

    AbsoluteChange level(ReplicateCounts samples) {
        return AbsoluteChange.of(samples, units, counted, replicatesAreRuns);
    }
}
