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

    /** The first {@code split} units are the side before. */
    UseCaseRuns(String name, List<UseCaseReplicate> units, int split, boolean counted, boolean replicatesAreRuns) {
        this.name = name;
        this.units = units;
        this.split = split;
        this.counted = counted;
        this.replicatesAreRuns = replicatesAreRuns;
        paths = new Paths(units, split);
        methods = new MethodCounts(paths);
        List<ReplicateCounts> testable = methods.testable();
        noise = Noise.fit(testable, methods.total);
        tests = testable.size();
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

    AbsoluteChange level(ReplicateCounts samples) {
        return AbsoluteChange.of(samples, units, counted, replicatesAreRuns);
    }
}
