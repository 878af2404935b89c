package dev.sonde.mine.finding;

import dev.sonde.common.io.Resources;
import dev.sonde.mine.finding.CostlyPattern.Instance;
import dev.sonde.mine.graph.BasicBlocks;
import dev.sonde.mine.graph.FlowGraph;
import dev.sonde.mine.match.Corpus;
import dev.sonde.mine.match.GraphInstances;
import dev.sonde.mine.match.Instances;
import dev.sonde.mine.span.Frequent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Puts a pattern and its instances into users' terms. */
record PatternDescriber(Corpus corpus, Instances instances, CoveredNodes cover) {
    private static final double LEAST_SEEN = 0.05;

    /** A hint must be about a node that bears this much of the pattern's weight. */
    private static final double HINTED = 0.2;

    private static final Pattern PACKAGE = Pattern.compile("\\b(?:[a-z_][\\w$]*\\.)+(?=[A-Z])");

    /** A well-known remedy. It is looked up for a pattern that is found already, and has no part in finding it. */
    private record Hint(Pattern attribute, String remedy) {}

    private static final List<Hint> HINTS = Resources.table(Hint.class, "hints.csv").stream()
            .map(row -> new Hint(Pattern.compile(row.getOrDefault("attribute", "")), row.getOrDefault("remedy", "")))
            .toList();

    CostlyPattern finding(int mostInstances) {
        Frequent.Written written = new Frequent(instances.shape(), instances.support()).written(corpus);
        int[] order = instances.shape().flowOrder();
        double[] weights = CoveredNodes.byNode(instances);
        double weight = cover.weight();
        List<Instance> heaviest = heaviest(order, Math.max(1, mostInstances));
        Instance example = heaviest.get(0);
        List<String> words = IntStream.range(0, order.length)
                .mapToObj(node -> word(
                        written.nodes().get(node),
                        example.graph().nodes().get(example.nodes().get(node))))
                .toList();
        String hint = IntStream.range(0, order.length)
                .filter(node -> weights[order[node]] >= HINTED * weight)
                .boxed()
                .sorted(Comparator.comparingDouble(node -> -weights[order[node]]))
                .flatMap(node -> remedies(written.nodes().get(node)))
                .findFirst()
                .orElse("");
        return new CostlyPattern(
                written,
                written.form(words),
                words,
                corpus.shareOfWeight(weight),
                Arrays.stream(order)
                        .mapToObj(node -> corpus.shareOfWeight(weights[node]))
                        .toList(),
                seen(weight),
                hint,
                heaviest.stream().limit(mostInstances).toList());
    }

    private static Stream<String> remedies(List<String> attributes) {
        return HINTS.stream()
                .filter(hint -> attributes.stream().anyMatch(hint.attribute.asMatchPredicate()))
                .map(Hint::remedy);
    }

    /** One for each image of the node that the pattern was grown from. */
    private List<Instance> heaviest(int[] order, int most) {
        List<Instance> all = new ArrayList<>();
        for (GraphInstances inGraph : instances.byGraph()) {
            FlowGraph graph = inGraph.host.graph;
            double[] weights = inGraph.host.weights;
            Map<Integer, Instance> byAnchor = new LinkedHashMap<>();
            for (int row = 0; row < inGraph.rows.length; row += order.length) {
                int start = row;
                List<Integer> nodes = Arrays.stream(order)
                        .mapToObj(node -> inGraph.rows[start + node])
                        .toList();
                int top = Collections.max(nodes, Comparator.comparingDouble(node -> weights[node]));
                double share = corpus.shareOfWeight(
                        nodes.stream().mapToDouble(node -> weights[node]).sum());
                Instance found =
                        new Instance(graph, nodes, share, graph.nodes().get(top).line());
                byAnchor.merge(inGraph.rows[row], found, (one, other) -> one.share() >= other.share() ? one : other);
            }
            all.addAll(byAnchor.values());
        }
        return all.stream()
                .sorted(Comparator.comparingDouble(one -> -one.share()))
                .limit(most)
                .toList();
    }

    private Map<String, Double> seen(double weight) {
        Map<String, Double> seen = new TreeMap<>();
        IntStream.range(0, corpus.attributes())
                .filter(attribute -> corpus.name(attribute).startsWith(FlowGraph.SEEN))
                .forEach(attribute -> seen.put(
                        corpus.name(attribute).substring(FlowGraph.SEEN.length()),
                        cover.weight((host, node) -> Arrays.binarySearch(host.attributes[node], attribute) >= 0)
                                / weight));
        seen.values().removeIf(part -> part < LEAST_SEEN);
        return seen;
    }

    /**
     * The text for one pattern node. A class of blocks has only a number, so the text of one of its blocks is shown
     * instead.
     */
    private static String word(List<String> attributes, FlowGraph.Node example) {
        String word = attributes.stream().anyMatch(one -> one.startsWith(BasicBlocks.BLOCK))
                ? "[" + example.text() + "]"
                : attributes.stream()
                        .filter(one -> attributes.stream()
                                .noneMatch(other -> other.endsWith("-" + one) && !other.contains(":")))
                        .sorted(Comparator.comparing((String one) -> one.startsWith(FlowGraph.LOOP))
                                .thenComparing(one -> one.contains(":")))
                        .map(one -> one.replaceFirst("^loop:(\\d+)$", "(loop $1)")
                                .replaceFirst("^(callee|type|field|op):", ""))
                        .collect(Collectors.joining(" "));
        return PACKAGE.matcher(word).replaceAll("");
    }
}
