package dev.sonde.mine.code;

import dev.sonde.mine.graph.FlowGraph.Edge;
import dev.sonde.profile.BranchCount;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.JumpInsnNode;

/** How often each edge of a method was taken. */
final class Frequencies {
    /** A block without samples is taken to have this share of the method's, so that it is not thought dead. */
    private static final double UNSAMPLED = 0.05;

    private Frequencies() {}

    /**
     * Every jump, and the start of every handler, has counters. The instructions between them run as often as they are
     * reached, which is too often after a call that throws.
     */
    static List<Edge> counted(MethodBody body, List<BranchCount> counts) {
        Map<List<Integer>, Double> known = new HashMap<>();
        counts.forEach(one -> known.merge(List.of(one.instruction(), one.outlet()), (double) one.count(), Double::sum));
        double[] reached = new double[body.size()];
        reached[0] = known.getOrDefault(List.of(BranchCount.ENTRY, BranchCount.RUNS), 0.0);
        List<Edge> edges = new ArrayList<>();
        // Jumps first, since those that lead back add to what comes before them.
        for (boolean jumps : List.of(true, false)) {
            for (int at = 0; at < body.size(); at++) {
                int[] outlets = body.outlets[at];
                if (jumps != outlets.length > 1) {
                    continue;
                }
                Map<Integer, Double> targets = new TreeMap<>();
                double onwards = known.getOrDefault(List.of(at, 0), jumps ? 0 : reached[at]);
                // A subroutine comes back, so both of its ways are taken.
                boolean returns = body.instructions.get(at).getOpcode() == Opcodes.JSR;
                targets.put(outlets[0], returns ? known.getOrDefault(List.of(at, BranchCount.RUNS), 0.0) : onwards);
                boolean isSwitch = !(body.instructions.get(at) instanceof JumpInsnNode);
                for (int outlet = 1; outlet < outlets.length; outlet++) {
                    double taken = isSwitch
                            ? known.getOrDefault(List.of(at, outlet), 0.0)
                            : Math.max(0, known.getOrDefault(List.of(at, BranchCount.RUNS), 0.0) - onwards);
                    targets.merge(outlets[outlet], taken, Double::sum);
                }
                targets.remove(-1);
                for (Map.Entry<Integer, Double> target : targets.entrySet()) {
                    reached[target.getKey()] += target.getValue();
                    edges.add(new Edge(at, target.getKey(), target.getValue()));
                }
            }
        }
        edges.sort(Comparator.comparingInt(Edge::from));
        return edges;
    }

    /**
     * Estimates that each block runs in proportion to its mean weight per instruction. The frequencies add up to {@code
     * total}.
     */
    static List<Edge> estimated(MethodBody body, double[] weights, double total) {
        double[] runRates = runRates(body, weights);
        List<Edge> edges = new ArrayList<>();
        for (int at = 0; at < body.size(); at++) {
            int[] targets = Arrays.stream(body.outlets[at])
                    .filter(target -> target >= 0)
                    .distinct()
                    .sorted()
                    .toArray();
            double all = Arrays.stream(targets)
                    .mapToDouble(target -> runRates[target])
                    .sum();
            for (int target : targets) {
                edges.add(new Edge(at, target, all == 0 ? 0 : runRates[at] * runRates[target] / all));
            }
        }
        double sum = edges.stream().mapToDouble(Edge::frequency).sum();
        edges.replaceAll(edge -> new Edge(edge.from(), edge.to(), sum == 0 ? 0 : edge.frequency() * total / sum));
        return edges;
    }

    private static double[] runRates(MethodBody body, double[] weights) {
        BitSet starts = new BitSet();
        starts.set(body.size());
        for (int at = 0; at < body.size(); at++) {
            if (body.outlets[at].length > 1 || body.outlets[at][0] < 0) {
                starts.set(at + 1);
                Arrays.stream(body.outlets[at]).filter(target -> target >= 0).forEach(starts::set);
            }
        }
        double floor = UNSAMPLED * Arrays.stream(weights).average().orElse(0);
        double[] runRates = new double[body.size()];
        for (int from = 0; from < runRates.length; from = starts.nextSetBit(from + 1)) {
            int until = starts.nextSetBit(from + 1);
            Arrays.fill(
                    runRates,
                    from,
                    until,
                    floor + Arrays.stream(weights, from, until).average().orElse(0));
        }
        return runRates;
    }
}
