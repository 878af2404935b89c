package dev.sonde.core.diff;

import java.util.BitSet;
import java.util.List;

/** One use case in all replicates of both sides, and the noise between them. */
final class UseCaseRuns {
    final String name;
    final List<Unit> units;
    final int split;
    final boolean counted;
    final boolean replicatesAreRuns;
    final Paths paths;
    final MethodCounts methods;
    final Noise noise;
    final int tests;

    /** The first {@code split} units are the side before. */
    UseCaseRuns(String name, List<Unit> units, int split, boolean counted, boolean replicatesAreRuns) {
        this.name = name;
        this.units = units;
        this.split = split;
        this.counted = counted;
        this.replicatesAreRuns = replicatesAreRuns;
        paths = new Paths(units, split);
        methods = new MethodCounts(paths);
        List<Counts> testable = methods.testable();
        noise = Noise.fit(testable, methods.total);
        tests = testable.size();
    }

    List<Unit> before() {
        return units.subList(0, split);
    }

    List<Unit> after() {
        return units.subList(split, units.size());
    }

    Contrast contrast(BitSet set, BitSet reference) {
        return new Contrast(paths.samples(set), paths.samples(Paths.without(reference, set)), noise);
    }

    Level level(Counts samples) {
        return Level.of(samples, units, counted, replicatesAreRuns);
    }
}
