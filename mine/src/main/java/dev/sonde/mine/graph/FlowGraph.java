package dev.sonde.mine.graph;

import java.util.List;

/**
 * One method as it ran.
 *
 * @param name the method's, which overloads share
 * @param signature its descriptor, or empty
 * @param file its source file's name, or empty
 * @param estimated whether the frequencies were guessed from samples, and not counted
 * @param edges at most one from a node to another
 */
public record FlowGraph(
        String name, String signature, String file, boolean estimated, List<Node> nodes, List<Edge> edges) {
    /** Begins an attribute that only a sampled node can have, such as {@code seen:interpreted}. */
    public static final String SEEN = "seen:";

    /** Begins the attribute that says how many loops are around a node. */
    public static final String LOOP = "loop:";

    /**
     * An instruction or a basic block.
     *
     * @param line in the source, or 0
     * @param text how it reads, or empty
     */
    public record Node(double weight, List<String> attributes, int line, String text) {}

    /** How often control passed from one node to another, by their indexes. */
    public record Edge(int from, int to, double frequency) {}

    public double weight() {
        return nodes.stream().mapToDouble(Node::weight).sum();
    }
}
