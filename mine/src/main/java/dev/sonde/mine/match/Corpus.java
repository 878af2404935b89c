package dev.sonde.mine.match;

import dev.sonde.mine.graph.FlowGraph;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** All graphs, with their attributes numbered in alphabetical order. */
public final class Corpus {
    private final List<IndexedGraph> hosts = new ArrayList<>();
    private final List<String> names;
    private double weight;
    private double frequency;
    private long nodes;

    public Corpus(List<FlowGraph> graphs) {
        Set<List<String>> lists = new HashSet<>();
        graphs.forEach(graph -> graph.nodes().forEach(node -> lists.add(node.attributes())));
        names = lists.stream().flatMap(List::stream).distinct().sorted().toList();
        Map<List<String>, int[]> numbered = new HashMap<>();
        Function<List<String>, int[]> numbering = list -> list.stream()
                .mapToInt(name -> Collections.binarySearch(names, name))
                .distinct()
                .sorted()
                .toArray();
        for (FlowGraph graph : graphs) {
            IndexedGraph host =
                    new IndexedGraph(hosts.size(), graph, list -> numbered.computeIfAbsent(list, numbering));
            hosts.add(host);
            weight += Arrays.stream(host.weights).reduce(0, Double::sum);
            frequency += Arrays.stream(host.frequencies).reduce(0, Double::sum);
            nodes += host.size();
        }
    }

    public List<IndexedGraph> hosts() {
        return hosts;
    }

    public long nodes() {
        return nodes;
    }

    public int attributes() {
        return names.size();
    }

    public String name(int attribute) {
        return names.get(attribute);
    }

    public List<String> names(Label label) {
        return Arrays.stream(label.attributes()).mapToObj(names::get).toList();
    }

    public double shareOfWeight(double some) {
        return weight == 0 ? 0 : some / weight;
    }

    public double shareOfFrequency(double some) {
        return frequency == 0 ? 0 : some / frequency;
    }
}
