package dev.sonde.mine.finding;

import dev.sonde.mine.match.Corpus;
import dev.sonde.mine.match.GraphInstances;
import dev.sonde.mine.match.Instances;
import dev.sonde.mine.span.MineOptions;
import dev.sonde.mine.span.MiningLimits;
import dev.sonde.mine.span.Workers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/**
 * The patterns that were chosen, by falling share.
 *
 * @param costly false if nothing cost more than its number explains, so that these are only the most regular ones
 */
public record CostlyPatterns(List<CostlyPattern> list, boolean costly) {
    public static final int USUAL_COUNT = 10;
    public static final int USUAL_INSTANCES = 5;
    public static final int USUAL_EDGES = 32;
    public static final Duration USUAL_TIME = Duration.ofMinutes(5);

    private static final double LEAST_LIFT = 2;

    /** A pattern is left out as a repeat if better ones already cover this share of its weight. */
    private static final double REPEATS = 0.5;

    /**
     * A common instruction is costly in itself only if the cheaper half of its runs bears at least this share of its
     * cost.
     */
    private static final double CHEAP_HALF = 0.1;

    private record Candidate(Instances instances, CoveredNodes cover, double weight, double lift) {
        Candidate(PatternGrowth growth, CoveredNodes cover, double lift) {
            this(growth.instances(), cover, cover.weight(), lift);
        }
    }

    /** At most {@code most} of them, each with its {@code instances} heaviest instances. */
    public static CostlyPatterns of(Corpus corpus, MineOptions options, MiningLimits limits, int most, int instances) {
        GrowthContext context = new GrowthContext(corpus, options, limits);
        List<Candidate> candidates = growAll(context, growth -> {
            growth.concentrate();
            double lift = growth.cost().lift(corpus);
            if (lift < LEAST_LIFT || isMerelyCommon(growth, corpus)) {
                return Optional.empty();
            }
            growth.completeAndTrim();
            return Optional.of(new Candidate(growth, CoveredNodes.of(growth.instances()), lift));
        });
        boolean costly = !candidates.isEmpty();
        if (!costly) {
            candidates = growAll(context, growth -> {
                boolean regular = growth.regularise();
                growth.complete();
                return regular || growth.instances().shape().edges() > 0
                        ? Optional.of(new Candidate(growth, CoveredNodes.of(growth.instances()), 1))
                        : Optional.empty();
            });
        }
        // Ranking by weight times lift puts an idiom before a pattern that matches only some of its instances, and
        // before a more general pattern whose cost is mostly the idiom's.
        List<Candidate> sharp = distinct(candidates, one -> one.weight * one.lift);
        return new CostlyPatterns(
                distinct(sharp, Candidate::weight).stream()
                        .limit(most)
                        .map(one -> new PatternDescriber(corpus, one.instances, one.cover).finding(instances))
                        .toList(),
                costly);
    }

    public List<String> warnings() {
        return costly || list.isEmpty()
                ? List.of()
                : List.of(
                        "No pattern costs clearly more than ordinary code of its size, so these are only the most regular ones.");
    }

    private static List<Candidate> growAll(GrowthContext context, Function<PatternGrowth, Optional<Candidate>> way) {
        Map<Integer, Candidate> bySeed = new ConcurrentHashMap<>();
        try (Workers workers = new Workers(context.options.threads(), context.limits)) {
            workers.run(() -> Arrays.stream(context.seeds())
                    .forEach(seed -> workers.add(() -> way.apply(new PatternGrowth(context, seed))
                            .filter(one -> context.options.threshold().isMetBy(one.instances.support()))
                            .ifPresent(one -> bySeed.put(seed, one)))));
        }
        return List.copyOf(new TreeMap<>(bySeed).values());
    }

    /**
     * Whether the pattern is found everywhere, as a plain call is, and owes its cost to a few instances that have
     * nothing else in common.
     */
    private static boolean isMerelyCommon(PatternGrowth growth, Corpus corpus) {
        record Anchor(double weight, double runs) {}
        NodeCost cost = growth.cost();
        if (cost.nodes < GrowthContext.COMMON * (double) corpus.nodes()) {
            return false;
        }
        List<Anchor> anchors = new ArrayList<>();
        for (GraphInstances inGraph : growth.instances().byGraph()) {
            inGraph.images(growth.instances().shape().size())[0].stream()
                    .mapToObj(node ->
                            new Anchor(inGraph.host.weights[node], cost.runs == 0 ? 1 : inGraph.host.runs(node)))
                    .filter(anchor -> anchor.runs > 0)
                    .forEach(anchors::add);
        }
        anchors.sort(Comparator.comparingDouble(anchor -> anchor.weight / anchor.runs));
        double runsLeft = anchors.stream().mapToDouble(Anchor::runs).sum() / 2;
        double weight = 0;
        for (Anchor anchor : anchors) {
            weight += anchor.weight * Math.max(0, Math.min(1, runsLeft / anchor.runs));
            runsLeft -= anchor.runs;
        }
        return weight < CHEAP_HALF * cost.weight;
    }

    /** By falling merit, without those that repeat the better ones. */
    private static List<Candidate> distinct(List<Candidate> candidates, ToDoubleFunction<Candidate> merit) {
        CoveredNodes covered = new CoveredNodes();
        List<Candidate> chosen = new ArrayList<>();
        for (Candidate one : candidates.stream()
                .sorted(Comparator.comparingDouble(merit).reversed())
                .toList()) {
            if (one.cover.weightWithin(covered) < REPEATS * one.weight) {
                covered.add(one.cover);
                chosen.add(one);
            }
        }
        return chosen;
    }
}
