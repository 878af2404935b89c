package dev.sonde.mine;

import dev.sonde.mine.graph.FlowGraph;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Builds a graph for a test. */
public final class Sketch {
    private final List<FlowGraph.Node> nodes = new ArrayList<>();
    private final Map<List<Integer>, FlowGraph.Edge> edges = new LinkedHashMap<>();

    /** Returns its index, which is also its line. The attributes are separated by spaces. */
    public int node(double weight, String attributes) {
        List<String> list = Stream.of(attributes.split(" ", -1))
                .filter(one -> !one.isEmpty())
                .distinct()
                .sorted()
                .toList();
        nodes.add(new FlowGraph.Node(weight, list, nodes.size(), ""));
        return nodes.size() - 1;
    }

    /** A node that follows another. */
    public int after(int from, double weight, String attributes) {
        int node = node(weight, attributes);
        edge(from, node, 1);
        return node;
    }

    public void edge(int from, int to, double frequency) {
        edges.put(List.of(from, to), new FlowGraph.Edge(from, to, frequency));
    }

    public FlowGraph graph(Object name) {
        return new FlowGraph("m" + name, "", "", false, List.copyOf(nodes), List.copyOf(edges.values()));
    }
}
