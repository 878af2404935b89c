package dev.sonde.mine.finding;

import dev.sonde.mine.match.GraphInstances;
import dev.sonde.mine.match.IndexedGraph;
import dev.sonde.mine.match.Instances;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.IntPredicate;

/** The graph nodes that belong to any of a set of instances. A node that several share counts once. */
final class CoveredNodes {
    private final Map<IndexedGraph, BitSet> nodes = new LinkedHashMap<>();

    static CoveredNodes of(Instances instances) {
        CoveredNodes cover = new CoveredNodes();
        for (GraphInstances inGraph : instances.byGraph()) {
            for (BitSet images : inGraph.images(instances.shape().size())) {
                cover.in(inGraph.host).or(images);
            }
        }
        return cover;
    }

    /** The weight of each pattern node's images. A graph's node counts for the first that maps to it. */
    static double[] byNode(Instances instances) {
        double[] weights = new double[instances.shape().size()];
        for (GraphInstances inGraph : instances.byGraph()) {
            BitSet counted = new BitSet();
            BitSet[] images = inGraph.images(weights.length);
            for (int node = 0; node < weights.length; node++) {
                weights[node] += weight(inGraph.host, images[node], image -> !counted.get(image));
                counted.or(images[node]);
            }
        }
        return weights;
    }

    private static double weight(IndexedGraph host, BitSet nodes, IntPredicate counts) {
        return nodes.stream()
                .filter(counts)
                .mapToDouble(node -> host.weights[node])
                .sum();
    }

    private BitSet in(IndexedGraph host) {
        return nodes.computeIfAbsent(host, absent -> new BitSet());
    }

    void add(CoveredNodes other) {
        other.nodes.forEach((host, more) -> in(host).or(more));
    }

    double weight() {
        return weight((host, node) -> true);
    }

    double weightWithin(CoveredNodes other) {
        return weight(
                (host, node) -> other.nodes.containsKey(host) && other.in(host).get(node));
    }

    double weight(BiPredicate<IndexedGraph, Integer> counts) {
        return nodes.entrySet().stream()
                .mapToDouble(
                        entry -> weight(entry.getKey(), entry.getValue(), node -> counts.test(entry.getKey(), node)))
                .sum();
    }
}
