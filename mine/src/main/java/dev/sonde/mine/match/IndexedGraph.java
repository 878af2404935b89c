package dev.sonde.mine.match;

import dev.sonde.mine.graph.FlowGraph;
import java.util.List;
import java.util.function.Function;

/** A flow graph in arrays, for matching. They are shared, and must not be changed. */
public final class IndexedGraph {
    /** Its place in the corpus. */
    public final int number;

    public final FlowGraph graph;
    public final double[] weights;
    public final double[] frequencies;
    public final int[][] attributes;
    public final Links links;

    IndexedGraph(int number, FlowGraph graph, Function<List<String>, int[]> numbering) {
        this.number = number;
        this.graph = graph;
        int size = graph.nodes().size();
        weights = new double[size];
        attributes = new int[size][];
        for (int node = 0; node < size; node++) {
            weights[node] = graph.nodes().get(node).weight();
            attributes[node] = numbering.apply(graph.nodes().get(node).attributes());
        }
        frequencies = new double[graph.edges().size()];
        int[] from = new int[frequencies.length];
        int[] to = new int[frequencies.length];
        for (int i = 0; i < frequencies.length; i++) {
            FlowGraph.Edge edge = graph.edges().get(i);
            frequencies[i] = edge.frequency();
            from[i] = edge.from();
            to[i] = edge.to();
        }
        links = new Links(size, from, to);
    }

    public int size() {
        return weights.length;
    }

    /** The frequency of a node's edges in one direction. */
    public double flow(int direction, int node) {
        double flow = 0;
        for (int edge : links.edges(direction, node)) {
            flow += frequencies[edge];
        }
        return flow;
    }

    boolean fits(int node, Label label) {
        int[] wanted = label.attributes();
        int found = 0;
        for (int attribute : attributes[node]) {
            if (attribute == wanted[found] && ++found == wanted.length) {
                return true;
            }
        }
        return false;
    }
}
