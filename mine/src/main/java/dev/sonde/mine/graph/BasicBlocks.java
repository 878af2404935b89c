package dev.sonde.mine.graph;

import dev.sonde.mine.graph.FlowGraph.Edge;
import dev.sonde.mine.graph.FlowGraph.Node;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Joins straight runs of nodes into basic blocks. A block has an attribute {@code block:N} that it shares with the
 * blocks like it, and those attributes of its instructions that say more than {@code load} does.
 */
public final class BasicBlocks {
    public static final String BLOCK = "block:";

    private static final int WORDS_SHOWN = 6;
    private static final Set<String> TELLING =
            Set.of("boxing", "string-building", "interface-call", "lambda", "monitor", "new", "new-array", "cast");

    private BasicBlocks() {}

    /** {@code similarity} is the least share of their instructions that two blocks must have in common. */
    public static List<FlowGraph> of(List<FlowGraph> graphs, double similarity) {
        List<List<List<Integer>>> runs = graphs.stream().map(BasicBlocks::runs).toList();
        BlockClasses blockClass = new BlockClasses(similarity);
        List<List<List<String>>> contents = new ArrayList<>();
        for (int i = 0; i < graphs.size(); i++) {
            List<Node> nodes = graphs.get(i).nodes();
            contents.add(runs.get(i).stream()
                    .map(run -> blockClass.add(
                            run.stream().map(node -> word(nodes.get(node))).toList()))
                    .toList());
        }
        Map<List<String>, Integer> classes = blockClass.classes();
        return IntStream.range(0, graphs.size())
                .mapToObj(i -> joined(
                        graphs.get(i),
                        runs.get(i),
                        block -> classes.getOrDefault(contents.get(i).get(block), 0)))
                .toList();
    }

    /** An instruction's own attributes as one text, without those that come from its loop or from samples. */
    private static String word(Node node) {
        return node.attributes().stream()
                .filter(attribute -> !attribute.startsWith(FlowGraph.SEEN) && !attribute.startsWith(FlowGraph.LOOP))
                .collect(Collectors.joining("\0"));
    }

    private static List<List<Integer>> runs(FlowGraph graph) {
        int size = graph.nodes().size();
        int[] ins = new int[size];
        int[] outs = new int[size];
        for (Edge edge : graph.edges()) {
            outs[edge.from()]++;
            ins[edge.to()]++;
        }
        int[] next = new int[size];
        Arrays.fill(next, -1);
        BitSet continued = new BitSet();
        for (Edge edge : graph.edges()) {
            // Only forwards, so that every cycle keeps an edge.
            if (outs[edge.from()] == 1 && ins[edge.to()] == 1 && edge.to() > edge.from()) {
                next[edge.from()] = edge.to();
                continued.set(edge.to());
            }
        }
        return IntStream.range(0, size)
                .filter(node -> !continued.get(node))
                .mapToObj(first -> IntStream.iterate(first, node -> node >= 0, node -> next[node])
                        .boxed()
                        .toList())
                .toList();
    }

    private static FlowGraph joined(FlowGraph graph, List<List<Integer>> runs, IntUnaryOperator classOfBlock) {
        int[] blockOf = new int[graph.nodes().size()];
        List<Node> blocks = new ArrayList<>();
        for (List<Integer> run : runs) {
            run.forEach(node -> blockOf[node] = blocks.size());
            blocks.add(block(run.stream().map(graph.nodes()::get).toList(), classOfBlock.applyAsInt(blocks.size())));
        }
        List<Edge> edges = graph.edges().stream()
                .filter(edge -> runs.get(blockOf[edge.to()]).get(0) == edge.to())
                .map(edge -> new Edge(blockOf[edge.from()], blockOf[edge.to()], edge.frequency()))
                .toList();
        return new FlowGraph(graph.name(), graph.signature(), graph.file(), graph.estimated(), blocks, edges);
    }

    private static Node block(List<Node> nodes, int blockClass) {
        Set<String> attributes = new TreeSet<>(List.of(BLOCK + blockClass));
        nodes.forEach(node -> node.attributes().stream()
                .filter(attribute -> attribute.contains(":") || TELLING.contains(attribute))
                .forEach(attributes::add));
        String text = nodes.stream()
                .limit(WORDS_SHOWN)
                .map(node -> node.text().isEmpty() ? String.join(" ", node.attributes()) : node.text())
                .collect(Collectors.joining("; "));
        return new Node(
                nodes.stream().mapToDouble(Node::weight).sum(),
                List.copyOf(attributes),
                Collections.max(nodes, Comparator.comparingDouble(Node::weight)).line(),
                nodes.size() > WORDS_SHOWN ? text + "; and " + (nodes.size() - WORDS_SHOWN) + " more" : text);
    }
}
