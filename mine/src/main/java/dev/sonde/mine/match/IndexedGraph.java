package dev.sonde.mine.match;

import dev.sonde.mine.graph.FlowGraph;
import dev.sonde.mine.graph.FlowGraph.Edge;
import dev.sonde.mine.graph.FlowGraph.Node;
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
        weights = graph.nodes().stream().mapToDouble(Node::weight).toArray();
        attributes = graph.nodes().stream().map(Node::attributes).map(numbering).toArray(int[][]::new);
        frequencies = graph.edges().stream().mapToDouble(Edge::frequency).toArray();
        int[] from = graph.edges().stream().mapToInt(Edge::from).toArray();
        int[] to = graph.edges().stream().mapToInt(Edge::to).toArray();
        links = new Links(weights.length, from, to);
    }

    public int size() {
        return weights.length;
    }

    /** How often a node ran, going by the edges on its busier side. */
    public double runs(int node) {
        return Math.max(flow(Links.IN, node), flow(Links.OUT, node));
    }

    private double flow(int direction, int node) {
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
