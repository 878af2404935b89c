package dev.sonde.mine.finding;

import dev.sonde.mine.graph.FlowGraph;
import dev.sonde.mine.span.Frequent;
import java.util.List;
import java.util.Map;

/**
 * A pattern, and what it costs. Shares are of all graphs' weight.
 *
 * @param form the pattern in one line
 * @param words each node as it reads, and {@code nodeShares} its share, in the order of the pattern's nodes
 * @param seen for each thing that was seen at its nodes, such as {@code interpreted}, the part of its share there
 * @param hint a well-known remedy, or empty
 * @param instances the heaviest
 */
public record CostlyPattern(
        Frequent.Written pattern,
        String form,
        List<String> words,
        double share,
        List<Double> nodeShares,
        Map<String, Double> seen,
        String hint,
        List<Instance> instances) {
    /**
     * One instance.
     *
     * @param nodes the graph's node for each of the pattern's
     * @param line that of its heaviest node
     */
    public record Instance(FlowGraph graph, List<Integer> nodes, double share, int line) {}
}
