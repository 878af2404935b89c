package dev.sonde.mine.span;

import dev.sonde.mine.match.CanonicalNumbering;
import dev.sonde.mine.match.Corpus;
import dev.sonde.mine.match.Instances;
import dev.sonde.mine.match.Label;
import dev.sonde.mine.match.ShapeCode;
import dev.sonde.mine.match.Support;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Lists every frequent pattern once. Whichever thread first reaches a pattern's canonical form grows it, and since the
 * form and the supports do not depend on the way there, neither does the result.
 */
public final class Miner {
    private record Found(ShapeCode code, Frequent pattern) {}

    private static final Comparator<Found> ORDER = (one, other) -> {
        Support first = one.pattern.support();
        Support second = other.pattern.support();
        int bySupport = Double.compare(
                Math.max(second.weight(), second.frequency()), Math.max(first.weight(), first.frequency()));
        return bySupport != 0 ? bySupport : one.code.compareTo(other.code);
    };

    private final Corpus corpus;
    private final MineOptions options;
    private final MiningLimits limits;
    private final Labels labels;
    private final Workers workers;
    private final Set<ShapeCode> reached = ConcurrentHashMap.newKeySet();
    private final Queue<Found> found = new ConcurrentLinkedQueue<>();

    @SuppressWarnings("ThreadLocalUsage") // The threads end with the mining.
    private final ThreadLocal<Extensions> extensions;

    private Miner(Corpus corpus, MineOptions options, MiningLimits limits, Workers workers) {
        this.corpus = corpus;
        this.options = options;
        this.limits = limits;
        this.workers = workers;
        this.labels = new Labels(corpus, options.threshold(), limits);
        this.extensions = ThreadLocal.withInitial(() -> new Extensions(corpus, labels, options.threshold()));
    }

    /** By falling support. If a limit is reached, these are the patterns that were found until then. */
    public static List<Frequent> all(Corpus corpus, MineOptions options, MiningLimits limits) {
        try (Workers workers = new Workers(options.threads(), limits)) {
            Miner miner = new Miner(corpus, options, limits, workers);
            workers.run(miner::start);
            return miner.found.stream().sorted(ORDER).map(Found::pattern).toList();
        }
    }

    private void start() {
        labels.find(label -> {
            Instances single = single(label);
            keepIfFrequent(single, ShapeCode.of(single.shape()));
        });
        for (Label label : labels.all) {
            workers.add(() -> grow(single(label.id())));
        }
    }

    private Instances single(int label) {
        return Instances.of(corpus, labels.all.get(label), labels.places.get(label), limits::check);
    }

    private boolean keepIfFrequent(Instances instances, ShapeCode code) {
        Support support = instances.support();
        boolean frequent = options.threshold().isMetBy(support);
        if (frequent) {
            found.add(new Found(code, new Frequent(instances.shape(), support)));
        }
        return frequent;
    }

    private void grow(Instances parent) {
        if (parent.shape().edges() < options.maxEdges()) {
            for (Extensions.Extension extension : extensions.get().of(parent, options.paths())) {
                workers.add(() -> tryOut(parent, extension));
            }
        }
    }

    private void tryOut(Instances parent, Extensions.Extension extension) {
        CanonicalNumbering canonical = new CanonicalNumbering(parent.shape().with(extension.step), limits::check);
        if (reached.contains(canonical.likelyCode())) {
            return;
        }
        CanonicalNumbering.Form form = canonical.form();
        boolean first = reached.add(form.code());
        reached.add(canonical.likelyCode());
        if (first) {
            Instances child = parent.grow(
                    extension.step,
                    form.shape(),
                    form.places(),
                    extension.byGraph,
                    options.threshold().graphs());
            if (keepIfFrequent(child, form.code())) {
                grow(child);
            }
        }
    }
}
