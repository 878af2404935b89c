package dev.sonde.mine.span;

import dev.sonde.mine.graph.FlowGraph;
import dev.sonde.mine.match.Support;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The definitions, followed to the letter: every connected set of edges, every choice of attributes, every instance. */
final class Oracle {
    private record Written(List<List<String>> nodes, List<List<Integer>> edges) {}

    private final List<FlowGraph> graphs;
    private final Map<String, Written> patterns = new HashMap<>();

    Oracle(List<FlowGraph> graphs, int maxEdges) {
        this.graphs = graphs;
        for (FlowGraph graph : graphs) {
            Set<BitSet> level = new HashSet<>(Set.of(new BitSet()));
            IntStream.range(0, graph.nodes().size())
                    .forEach(node -> label(graph, List.of(node), List.of(), new ArrayList<>()));
            for (int size = 1; size <= maxEdges; size++) {
                level = level.stream().flatMap(edges -> larger(graph, edges)).collect(Collectors.toSet());
                for (BitSet edges : level) {
                    List<Integer> nodes = ends(graph, edges);
                    List<List<Integer>> pairs = edges.stream()
                            .mapToObj(graph.edges()::get)
                            .map(edge -> List.of(nodes.indexOf(edge.from()), nodes.indexOf(edge.to())))
                            .toList();
                    label(graph, nodes, pairs, new ArrayList<>());
                }
            }
        }
    }

    private static List<Integer> ends(FlowGraph graph, BitSet edges) {
        return edges.stream()
                .mapToObj(graph.edges()::get)
                .flatMap(edge -> Stream.of(edge.from(), edge.to()))
                .distinct()
                .toList();
    }

    private static Stream<BitSet> larger(FlowGraph graph, BitSet edges) {
        List<Integer> ends = ends(graph, edges);
        return IntStream.range(0, graph.edges().size())
                .filter(i -> !edges.get(i)
                        && (edges.isEmpty()
                                || ends.contains(graph.edges().get(i).from())
                                || ends.contains(graph.edges().get(i).to())))
                .mapToObj(i -> {
                    BitSet more = (BitSet) edges.clone();
                    more.set(i);
                    return more;
                });
    }

    private void label(FlowGraph graph, List<Integer> nodes, List<List<Integer>> edges, List<List<String>> chosen) {
        if (chosen.size() == nodes.size()) {
            patterns.putIfAbsent(key(chosen, edges), new Written(List.copyOf(chosen), edges));
            return;
        }
        List<String> attributes = graph.nodes().get(nodes.get(chosen.size())).attributes();
        for (long subset = 1; subset < 1L << attributes.size(); subset++) {
            chosen.add(BitSet.valueOf(new long[] {subset}).stream()
                    .mapToObj(attributes::get)
                    .toList());
            label(graph, nodes, edges, chosen);
            chosen.remove(chosen.size() - 1);
        }
    }

    /** The same for isomorphic patterns only: the least edge list over all numberings that sort the labels. */
    static String key(List<List<String>> nodes, List<List<Integer>> edges) {
        List<String> sorted = nodes.stream().map(String::valueOf).sorted().toList();
        TreeSet<String> lists = new TreeSet<>();
        maps(
                nodes.size(),
                nodes.size(),
                new ArrayList<>(),
                map -> sorted.get(map.get(map.size() - 1))
                        .equals(nodes.get(map.size() - 1).toString()),
                map -> lists.add(Arrays.toString(edges.stream()
                        .mapToInt(edge -> 100 * map.get(edge.get(0)) + map.get(edge.get(1)))
                        .sorted()
                        .toArray())));
        return sorted + lists.first();
    }

    /** Every one-to-one map whose beginnings are all allowed. */
    private static void maps(
            int size, int range, List<Integer> map, Predicate<List<Integer>> allowed, Consumer<List<Integer>> found) {
        if (map.size() == size) {
            found.accept(map);
            return;
        }
        for (Integer image = 0; image < range; image++) {
            if (!map.contains(image)) {
                map.add(image);
                if (allowed.test(map)) {
                    maps(size, range, map, allowed, found);
                }
                map.remove(image);
            }
        }
    }

    Map<String, Support> supports(boolean paths) {
        Map<String, Support> supports = new HashMap<>();
        patterns.forEach((key, pattern) -> {
            if (!paths || isPath(pattern)) {
                supports.put(key, support(pattern));
            }
        });
        return supports;
    }

    private static boolean isPath(Written pattern) {
        return pattern.edges.size() == pattern.nodes.size() - 1
                && IntStream.of(0, 1)
                        .allMatch(end -> pattern.edges.stream()
                                        .map(edge -> edge.get(end))
                                        .distinct()
                                        .count()
                                == pattern.edges.size());
    }

    private Support support(Written pattern) {
        List<Map<Object, Double>> byNode = Stream.<Map<Object, Double>>generate(HashMap::new)
                .limit(pattern.nodes.size())
                .toList();
        List<Map<Object, Double>> byEdge = Stream.<Map<Object, Double>>generate(HashMap::new)
                .limit(pattern.edges.size())
                .toList();
        Set<String> in = new HashSet<>();
        for (FlowGraph graph : graphs) {
            Map<List<Integer>, Double> frequencies = new HashMap<>();
            graph.edges().forEach(edge -> frequencies.put(List.of(edge.from(), edge.to()), edge.frequency()));
            Function<List<Integer>, List<List<Integer>>> images = map -> pattern.edges.stream()
                    .filter(edge -> Collections.max(edge) < map.size())
                    .map(edge -> List.of(map.get(edge.get(0)), map.get(edge.get(1))))
                    .toList();
            maps(
                    pattern.nodes.size(),
                    graph.nodes().size(),
                    new ArrayList<>(),
                    map -> graph.nodes()
                                    .get(map.get(map.size() - 1))
                                    .attributes()
                                    .containsAll(pattern.nodes.get(map.size() - 1))
                            && frequencies.keySet().containsAll(images.apply(map)),
                    map -> {
                        in.add(graph.name());
                        double weight = map.stream()
                                .mapToDouble(node -> graph.nodes().get(node).weight())
                                .min()
                                .orElseThrow();
                        List<List<Integer>> edges = images.apply(map);
                        double frequency = edges.stream()
                                .mapToDouble(frequencies::get)
                                .min()
                                .orElse(0);
                        IntStream.range(0, map.size())
                                .forEach(
                                        i -> byNode.get(i).merge(List.of(graph.name(), map.get(i)), weight, Math::max));
                        IntStream.range(0, edges.size())
                                .forEach(i ->
                                        byEdge.get(i).merge(List.of(graph.name(), edges.get(i)), frequency, Math::max));
                    });
        }
        double frequency = graphs.stream()
                .flatMap(graph -> graph.edges().stream())
                .mapToDouble(FlowGraph.Edge::frequency)
                .sum();
        return new Support(
                leastSum(byNode)
                        / graphs.stream().mapToDouble(FlowGraph::weight).sum(),
                leastSum(byEdge) / frequency,
                in.size());
    }

    private static double leastSum(List<Map<Object, Double>> best) {
        return best.stream()
                .mapToDouble(images ->
                        images.values().stream().mapToDouble(value -> value).sum())
                .min()
                .orElse(0);
    }
}
