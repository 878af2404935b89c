package dev.sonde.mine.finding;

import dev.sonde.mine.match.EdgeExtension;
import dev.sonde.mine.match.Instances;
import dev.sonde.mine.match.Label;
import dev.sonde.mine.match.PatternShape;
import dev.sonde.mine.match.SupportThreshold;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;

/**
 * Grows one pattern from one attribute, by taking the best {@link Refinement} again and again. The first node is the
 * anchor.
 */
final class PatternGrowth {
    /** After this many, a further refinement that concentrates the cost nearly always fits noise. */
    private static final int CONCENTRATING_REFINEMENTS = 3;

    private static final double LEAST_GAIN = 1.2;

    /** The share of the instances that counts as all of them. */
    private static final double NEARLY_ALL = 0.85;

    /**
     * The most instances that one anchor may have. More means that a refinement matches the similar arms of a switch.
     */
    private static final int MOST_ROWS = 4;

    private static final double LEAST_NODE_SHARE = 0.03;

    /** A neighbour is regular if it is this much likelier beside the pattern than anywhere. */
    private static final double REGULAR = 2;

    private final GrowthContext context;
    private final int seed;
    private final List<EdgeExtension> steps = new ArrayList<>();
    private Instances instances;
    private NodeCost cost;

    PatternGrowth(GrowthContext context, int seed) {
        this.context = context;
        this.seed = seed;
        this.instances = context.single(seed, Label.of(seed));
        this.cost = NodeCost.ofAnchors(instances);
    }

    Instances instances() {
        return instances;
    }

    NodeCost cost() {
        return cost;
    }

    /** Narrows it to the surroundings in which it is costly. */
    void concentrate() {
        ToDoubleFunction<NodeCost> information = some -> some.weight * Math.log(some.lift(context.corpus));
        for (int i = 0; i < CONCENTRATING_REFINEMENTS; i++) {
            double least = Math.max(0, LEAST_GAIN * information.applyAsDouble(cost));
            if (!take(
                    refinement -> information.applyAsDouble(refinement.kept) > least,
                    Comparator.comparingDouble(refinement -> information.applyAsDouble(refinement.kept)))) {
                return;
            }
        }
    }

    /** Adds the neighbour that follows or precedes it most regularly, if any does. */
    boolean regularise() {
        ToDoubleFunction<Refinement> odds =
                refinement -> refinement.kept.weight / cost.weight / context.commonness(refinement.key.attribute());
        return take(
                refinement -> refinement.addsNode() && odds.applyAsDouble(refinement) >= REGULAR,
                Comparator.comparingDouble(
                        refinement -> refinement.kept.weight * Math.log(odds.applyAsDouble(refinement))));
    }

    /** Adds whatever nearly all of its instances share, the costliest first. */
    void complete() {
        NodeCost start = cost;
        Comparator<Refinement> order = Comparator.comparing((Refinement refinement) -> !refinement.addsNode())
                .thenComparingDouble(refinement -> refinement.gained)
                .thenComparingDouble(refinement -> refinement.kept.weight);
        Predicate<Refinement> shared = refinement -> refinement.kept.weight >= NEARLY_ALL * start.weight
                && refinement.kept.sampledNodes >= NEARLY_ALL * start.sampledNodes;
        for (boolean grew = true; grew; ) {
            grew = take(shared, order);
        }
    }

    /** Completes it, and then drops the ends that are neither costly nor rare, such as the loads of arguments. */
    void completeAndTrim() {
        BitSet needed = new BitSet();
        needed.set(0, instances.shape().size());
        complete();
        PatternShape shape = instances.shape();
        double[] weights = CoveredNodes.byNode(instances);
        double all = Arrays.stream(weights).sum();
        for (int node = 0; node < shape.size(); node++) {
            if (weights[node] >= LEAST_NODE_SHARE * all
                    || Arrays.stream(shape.label(node).attributes()).anyMatch(context::isTelling)) {
                needed.set(node);
            }
        }
        for (int i = steps.size() - 1; i >= 0; i--) {
            EdgeExtension step = steps.get(i);
            // An edge to a node that was there before closes a branch or a loop.
            boolean closes = step.other() == 0
                    || steps.subList(0, i).stream().anyMatch(earlier -> earlier.other() == step.other());
            if (closes || needed.get(step.other())) {
                needed.set(step.node());
                needed.set(step.other());
            }
        }
        IntUnaryOperator renumbered = node -> needed.get(0, node).cardinality();
        instances = context.single(seed, shape.label(0));
        for (EdgeExtension step : steps) {
            if (needed.get(step.other())) {
                instances = instances.grow(new EdgeExtension(
                        renumbered.applyAsInt(step.node()),
                        step.direction(),
                        renumbered.applyAsInt(step.other()),
                        shape.label(step.other())));
            }
        }
        cost = NodeCost.ofAnchors(instances);
    }

    private boolean take(Predicate<Refinement> good, Comparator<Refinement> order) {
        context.limits.check();
        SupportThreshold threshold = context.options.threshold();
        List<Refinement> refinements = Refinement.from(instances, context::isUsable, context.options.paths()).stream()
                .filter(refinement -> !refinement.addsEdge() || steps.size() < context.options.maxEdges())
                .filter(refinement ->
                        refinement.rows <= MOST_ROWS * refinement.kept.nodes && context.matters(refinement.kept))
                .filter(refinement -> !refinement.addsNode() || context.canStandAlone(refinement.key.attribute()))
                .filter(good)
                .sorted(order.reversed())
                .toList();
        for (Refinement refinement : refinements) {
            PatternShape shape = instances.shape();
            Instances next = refinement.addsEdge()
                    ? instances.grow(refinement.step(shape))
                    : instances.narrow(
                            refinement.key.node(),
                            shape.label(refinement.key.node()).with(refinement.key.attribute()));
            if (threshold.isMetBy(next.support())) {
                if (refinement.addsEdge()) {
                    steps.add(refinement.step(shape));
                }
                instances = next;
                cost = NodeCost.ofAnchors(next);
                return true;
            }
        }
        return false;
    }
}
