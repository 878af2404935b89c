package dev.sonde.mine.finding;

import dev.sonde.mine.match.GraphInstances;
import dev.sonde.mine.match.IndexedGraph;
import dev.sonde.mine.match.Instances;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.IntPredicate;

/** The nodes that some instances cover, each once. */
final class Cover {
    private final Map<IndexedGraph, BitSet> nodes = new LinkedHashMap<>();

    static Cover of(Instances instances) {
        Cover cover = new Cover();
        for (GraphInstances site : instances.sites()) {
            for (BitSet images : site.images(instances.shape().size())) {
                cover.in(site.host).or(images);
            }
        }
        return cover;
    }

    /** The weight of each pattern node's images. A graph's node counts for the first that maps to it. */
    static double[] byNode(Instances instances) {
        double[] weights = new double[instances.shape().size()];
        for (GraphInstances site : instances.sites()) {
            BitSet counted = new BitSet();
            BitSet[] images = site.images(weights.length);
            for (int node = 0; node < weights.length; node++) {
                weights[node] += weight(site.host, images[node], image -> !counted.get(image));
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

    void add(Cover other) {
        other.nodes.forEach((host, more) -> in(host).or(more));
    }

    double weight() {
        return weight((host, node) -> true);
    }

    double weightWithin(Cover other) {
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
