package dev.sonde.diff;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Every method's own and inclusive samples among the paths that have not been taken out. */
final class MethodCounts {
    /**
     * Fewer samples than this cannot reach significance, and testing them would only make the cut-off stricter for
     * other methods.
     */
    static final double TESTABLE_SAMPLES = 10;

    final List<ReplicateCounts> self = new ArrayList<>();
    final List<ReplicateCounts> inclusive = new ArrayList<>();
    final ReplicateCounts total;
    final BitSet remaining;
    private final Paths paths;

    MethodCounts(Paths paths) {
        this.paths = paths;
        for (int method = 0; method < paths.methodCount(); method++) {
            self.add(paths.zero());
            inclusive.add(paths.zero());
        }
        total = paths.zero();
        remaining = paths.all();
        remaining.stream().forEach(path -> add(path, 1));
    }

    void remove(BitSet set) {
        Paths.both(set, remaining).stream().forEach(path -> add(path, -1));
        remaining.andNot(set);
    }

    /** The hypotheses to test. Methods with exactly the same samples, as in a chain of callers, count as one. */
    List<ReplicateCounts> testable() {
        Set<String> seen = new HashSet<>();
        List<ReplicateCounts> all = new ArrayList<>(self);
        all.addAll(inclusive);
        return all.stream()
                .filter(counts -> isTestable(counts) && seen.add(counts.fingerprint()))
                .toList();
    }

    boolean isTestable(ReplicateCounts counts) {
        return counts.total() >= TESTABLE_SAMPLES && total.total() - counts.total() >= TESTABLE_SAMPLES;
    }

    private void add(int path, int sign) {
        ReplicateCounts samples = paths.samples(path);
        total.add(samples, sign);
        for (int method : paths.methods(path)) {
            inclusive.get(method).add(samples, sign);
        }
        if (paths.leaf(path) != Paths.NONE) {
            self.get(paths.leaf(path)).add(samples, sign);
        }
    }
}
