package dev.sonde.mine.code;

import dev.sonde.mine.code.FlowProfile.Sum;
import dev.sonde.mine.graph.FlowGraph;
import dev.sonde.profile.BranchCount;
import dev.sonde.profile.Event;
import dev.sonde.profile.FrameType;
import dev.sonde.profile.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** What a profile says about one method, by instruction. */
final class InstructionProfile {
    /** A node has an event's attribute if it has this much of all of that event, in two samples or more. */
    private static final double LEAST_OF_AN_EVENT = 0.001;

    private static final Set<FrameType> TIERS =
            Set.of(FrameType.INTERPRETED, FrameType.C1, FrameType.COMPILED, FrameType.INLINED);

    final List<BranchCount> counts = new ArrayList<>();

    final MethodBody body;
    private final double[] weights;
    private final Map<Integer, Map<FrameType, Double>> tiers = new HashMap<>();
    private final Map<Integer, Map<Event, Sum>> others = new HashMap<>();

    InstructionProfile(MethodBody body) {
        this.body = body;
        this.weights = new double[body.size()];
    }

    void weigh(int at, FrameType tier, double value) {
        weights[at] += value;
        if (TIERS.contains(tier)) {
            tiers.computeIfAbsent(at, absent -> new EnumMap<>(FrameType.class)).merge(tier, value, Double::sum);
        }
    }

    void see(int at, Event event, Sum sum) {
        others.computeIfAbsent(at, absent -> new HashMap<>()).merge(event, sum, Sum::plus);
    }

    /** {@code frequencyPerWeight} scales the frequencies that have to be estimated. */
    FlowGraph graph(
            Method method, Map<Event, Double> totals, double frequencyPerWeight, UnaryOperator<List<String>> shared) {
        int[] depths = body.loopDepths();
        List<FlowGraph.Node> nodes = new ArrayList<>();
        for (int at = 0; at < weights.length; at++) {
            List<String> attributes = InstructionAttributes.of(body.instructions.get(at));
            String text = InstructionAttributes.text(body.instructions.get(at), attributes);
            if (depths[at] > 0) {
                attributes.add(FlowGraph.LOOP + depths[at]);
            }
            tiers.getOrDefault(at, Map.of()).entrySet().stream()
                    .max(Map.Entry.comparingByValue())
                    .ifPresent(tier ->
                            attributes.add(FlowGraph.SEEN + tier.getKey().name().toLowerCase(Locale.ROOT)));
            others.getOrDefault(at, Map.of()).forEach((event, sum) -> {
                if (sum.samples() > 1 && sum.value() >= LEAST_OF_AN_EVENT * totals.getOrDefault(event, 0.0)) {
                    attributes.add(FlowGraph.SEEN + event.name());
                }
            });
            Collections.sort(attributes);
            nodes.add(new FlowGraph.Node(weights[at], shared.apply(attributes), body.lines[at], text));
        }
        boolean estimated = counts.isEmpty();
        List<FlowGraph.Edge> edges = estimated
                ? Frequencies.estimated(
                        body,
                        weights,
                        frequencyPerWeight * Arrays.stream(weights).sum())
                : Frequencies.counted(body, counts);
        return new FlowGraph(method.qualifiedName(), method.signature(), body.file, estimated, nodes, edges);
    }
}
