package dev.sonde.mine.match;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Nodes of a corpus, added in the order of their graphs. */
public final class CorpusNodes {

    private int[] pairs = new int[4];
    private int size;
    private int graphs;

    /** For each attribute, the nodes that have it. */
    public static List<CorpusNodes> byAttribute(Corpus corpus) {
        List<CorpusNodes> all =
                Stream.generate(CorpusNodes::new).limit(corpus.attributes()).toList();
        for (IndexedGraph host : corpus.hosts()) {
            for (int node = 0; node < host.size(); node++) {
                for (int attribute : host.attributes[node]) {
                    all.get(attribute).add(host.number, node);
                }
            }
        }
        return all;
    }

    public void add(int graph, int node) {
        if (2 * size == pairs.length) {
            pairs = Arrays.copyOf(pairs, 2 * pairs.length);
        }
        graphs += size == 0 || graph(size - 1) != graph ? 1 : 0;
        pairs[2 * size] = graph;
        pairs[2 * size++ + 1] = node;
    }

    public int size() {
        return size;
    }

    public int graphs() {
        return graphs;
    }

    public int graph(int index) {
        return pairs[2 * index];
    }

    public int node(int index) {
        return pairs[2 * index + 1];
    }

    /** {@code action} gets each graph's number and its nodes. */
    void byGraph(BiConsumer<Integer, int[]> action) {
        for (int from = 0, until = 0; from < size; from = until) {
            while (until < size && graph(until) == graph(from)) {
                until++;
            }
            int[] nodes = new int[until - from];
            for (int i = 0; i < nodes.length; i++) {
                nodes[i] = node(from + i);
            }
            action.accept(graph(from), nodes);
        }
    }
}
