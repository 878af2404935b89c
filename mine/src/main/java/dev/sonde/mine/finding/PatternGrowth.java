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

/** Grows one pattern from one attribute. */
final class PatternGrowth {
    /** Beyond these few, a move that concentrates the cost has nearly always picked up on chance. */
    private static final int CONCENTRATING_MOVES = 3;

    private static final double LEAST_GAIN = 1.2;

    /** What counts as all of the instances. */
    private static final double NEARLY_ALL = 0.85;

    /** With more instances at each anchor, a move leads into the alike arms of a switch. */
    private static final int MOST_ROWS = 4;

    private static final double LEAST_NODE_SHARE = 0.03;

    /** A neighbour is regular if it is this much likelier beside the pattern than anywhere. */
    private static final double REGULAR = 2;

    private final GrowthContext context;
    private final int seed;
    private final List<EdgeExtension> steps = new ArrayList<>();
    private Instances instances;
    private NodeCost toll;

    PatternGrowth(GrowthContext context, int seed) {
        this.context = context;
        this.seed = seed;
        this.instances = context.single(seed, Label.of(seed));
        this.toll = NodeCost.ofAnchors(instances);
    }

    Instances instances() {
        return instances;
    }

    NodeCost toll() {
        return toll;
    }

    /** Narrows it to the surroundings in which it is costly. */
    void concentrate() {
        ToDoubleFunction<NodeCost> information = some -> some.weight * Math.log(some.lift(context.corpus));
        for (int i = 0; i < CONCENTRATING_MOVES; i++) {
            double least = Math.max(0, LEAST_GAIN * information.applyAsDouble(toll));
            if (!take(
                    move -> information.applyAsDouble(move.kept) > least,
                    Comparator.comparingDouble(move -> information.applyAsDouble(move.kept)))) {
                return;
            }
        }
    }

    /** Adds the neighbour that follows or precedes it most regularly, if any does. */
    boolean regularise() {
        ToDoubleFunction<Refinement> odds =
                move -> move.kept.weight / toll.weight / context.commonness(move.key.attribute());
        return take(
                move -> move.addsNode() && odds.applyAsDouble(move) >= REGULAR,
                Comparator.comparingDouble(move -> move.kept.weight * Math.log(odds.applyAsDouble(move))));
    }

    /** Adds whatever nearly all of its instances share, the costliest first. */
    void complete() {
        NodeCost start = toll;
        Comparator<Refinement> order = Comparator.comparing((Refinement move) -> !move.addsNode())
                .thenComparingDouble(move -> move.gained)
                .thenComparingDouble(move -> move.kept.weight);
        Predicate<Refinement> shared = move -> move.kept.weight >= NEARLY_ALL * start.weight
                && move.kept.sampledNodes >= NEARLY_ALL * start.sampledNodes;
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
        double[] weights = Cover.byNode(instances);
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
        toll = NodeCost.ofAnchors(instances);
    }

    private boolean take(Predicate<Refinement> good, Comparator<Refinement> order) {
        context.limits.check();
        SupportThreshold threshold = context.options.threshold();
        List<Refinement> moves = Refinement.from(instances, context::isUsable, context.options.paths()).stream()
                .filter(move -> !move.addsEdge() || steps.size() < context.options.maxEdges())
                .filter(move -> move.rows <= MOST_ROWS * move.kept.nodes && context.matters(move.kept))
                .filter(move -> !move.addsNode() || context.canStandAlone(move.key.attribute()))
                .filter(good)
                .sorted(order.reversed())
                .toList();
        for (Refinement move : moves) {
            PatternShape shape = instances.shape();
            Instances next = move.addsEdge()
                    ? instances.grow(move.step(shape))
                    : instances.narrow(
                            move.key.node(), shape.label(move.key.node()).with(move.key.attribute()));
            if (threshold.isMetBy(next.support())) {
                if (move.addsEdge()) {
                    steps.add(move.step(shape));
                }
                instances = next;
                toll = NodeCost.ofAnchors(next);
                return true;
            }
        }
        return false;
    }
}
