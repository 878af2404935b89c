package dev.sonde.mine.finding;

import dev.sonde.mine.match.Instances;
import dev.sonde.mine.match.Label;
import dev.sonde.mine.match.Shape;
import dev.sonde.mine.match.Step;
import dev.sonde.mine.match.Threshold;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;

/** Grows one pattern from one attribute. */
final class Climb {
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

    private final Ground ground;
    private final int seed;
    private final List<Step> steps = new ArrayList<>();
    private Instances instances;
    private Toll toll;

    Climb(Ground ground, int seed) {
        this.ground = ground;
        this.seed = seed;
        this.instances = ground.single(seed, Label.of(seed));
        this.toll = Toll.ofAnchors(instances);
    }

    Instances instances() {
        return instances;
    }

    Toll toll() {
        return toll;
    }

    /** Narrows it to the surroundings in which it is costly. */
    void concentrate() {
        ToDoubleFunction<Toll> information = some -> some.weight * Math.log(some.lift(ground.corpus));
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
        ToDoubleFunction<Move> odds = move -> move.kept.weight / toll.weight / ground.commonness(move.key.attribute());
        return take(
                move -> move.addsNode() && odds.applyAsDouble(move) >= REGULAR,
                Comparator.comparingDouble(move -> move.kept.weight * Math.log(odds.applyAsDouble(move))));
    }

    /** Adds whatever nearly all of its instances share, the costliest first. */
    void complete() {
        Toll start = toll;
        Comparator<Move> order = Comparator.comparing((Move move) -> !move.addsNode())
                .thenComparingDouble(move -> move.gained)
                .thenComparingDouble(move -> move.kept.weight);
        Predicate<Move> shared = move -> move.kept.weight >= NEARLY_ALL * start.weight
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
        Shape shape = instances.shape();
        double[] weights = Cover.byNode(instances);
        double all = Arrays.stream(weights).sum();
        for (int node = 0; node < shape.size(); node++) {
            if (weights[node] >= LEAST_NODE_SHARE * all
                    || Arrays.stream(shape.label(node).attributes()).anyMatch(ground::isTelling)) {
                needed.set(node);
            }
        }
        for (int i = steps.size() - 1; i >= 0; i--) {
            Step step = steps.get(i);
            // An edge to a node that was there before closes a branch or a loop.
            boolean closes = step.other() == 0
                    || steps.subList(0, i).stream().anyMatch(earlier -> earlier.other() == step.other());
            if (closes || needed.get(step.other())) {
                needed.set(step.node());
                needed.set(step.other());
            }
        }
        IntUnaryOperator renumbered = node -> needed.get(0, node).cardinality();
        instances = ground.single(seed, shape.label(0));
        for (Step step : steps) {
            if (needed.get(step.other())) {
                instances = instances.grow(new Step(
                        renumbered.applyAsInt(step.node()),
                        step.direction(),
                        renumbered.applyAsInt(step.other()),
                        shape.label(step.other())));
            }
        }
        toll = Toll.ofAnchors(instances);
    }

    private boolean take(Predicate<Move> good, Comparator<Move> order) {
        ground.limits.check();
        Threshold threshold = ground.options.threshold();
        List<Move> moves = Move.from(instances, ground::isUsable, ground.options.paths()).stream()
                .filter(move -> !move.addsEdge() || steps.size() < ground.options.maxEdges())
                .filter(move -> move.rows <= MOST_ROWS * move.kept.nodes && ground.matters(move.kept))
                .filter(move -> !move.addsNode() || ground.canStandAlone(move.key.attribute()))
                .filter(good)
                .sorted(order.reversed())
                .toList();
        for (Move move : moves) {
            Shape shape = instances.shape();
            Instances next = move.addsEdge()
                    ? instances.grow(move.step(shape))
                    : instances.narrow(
                            move.key.node(), shape.label(move.key.node()).with(move.key.attribute()));
            if (threshold.isMetBy(next.support())) {
                if (move.addsEdge()) {
                    steps.add(move.step(shape));
                }
                instances = next;
                toll = Toll.ofAnchors(next);
                return true;
            }
        }
        return false;
    }
}
