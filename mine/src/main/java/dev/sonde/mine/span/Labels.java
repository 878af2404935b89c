package dev.sonde.mine.span;

import dev.sonde.mine.match.Corpus;
import dev.sonde.mine.match.CorpusNodes;
import dev.sonde.mine.match.IndexedGraph;
import dev.sonde.mine.match.Label;
import dev.sonde.mine.match.SupportThreshold;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntConsumer;

/**
 * The attribute sets that a frequent pattern may have at a node. That is more than the frequent ones: a light node on
 * heavy edges is not frequent, and its extensions may be.
 */
final class Labels {
    private static final int[] NONE = {};

    final List<Label> all = new ArrayList<>();
    final List<CorpusNodes> places = new ArrayList<>();

    private final Corpus corpus;
    private final SupportThreshold threshold;
    private final MiningLimits limits;

    /** By graph and node, the labels that fit it. */
    private int[][][] fitting = {};

    Labels(Corpus corpus, SupportThreshold threshold, MiningLimits limits) {
        this.corpus = corpus;
        this.threshold = threshold;
        this.limits = limits;
    }

    /** Smaller sets come first, so that they are there if a limit ends it. {@code found} sees each one's number. */
    void find(IntConsumer found) {
        List<CorpusNodes> single = CorpusNodes.byAttribute(corpus);
        for (int attribute = 0; attribute < single.size(); attribute++) {
            keepIfPromising(Label.of(attribute), single.get(attribute));
        }
        for (int id = 0; id < all.size(); id++) {
            limits.check();
            found.accept(id);
            Label label = all.get(id);
            larger(label, places.get(id)).forEach((attribute, at) -> keepIfPromising(label.with(attribute), at));
        }
        index();
    }

    private Map<Integer, CorpusNodes> larger(Label label, CorpusNodes at) {
        int last = label.attributes()[label.attributes().length - 1];
        Map<Integer, CorpusNodes> larger = new TreeMap<>();
        for (int i = 0; i < at.size(); i++) {
            for (int attribute : corpus.hosts().get(at.graph(i)).attributes[at.node(i)]) {
                if (attribute > last) {
                    larger.computeIfAbsent(attribute, absent -> new CorpusNodes())
                            .add(at.graph(i), at.node(i));
                }
            }
        }
        return larger;
    }

    private void keepIfPromising(Label label, CorpusNodes at) {
        double weight = 0;
        double frequency = 0;
        for (int i = 0; i < at.size(); i++) {
            IndexedGraph host = corpus.hosts().get(at.graph(i));
            weight += host.weights[at.node(i)];
            frequency += host.runs(at.node(i));
        }
        if (threshold.mayBeMet(
                Math.max(corpus.shareOfWeight(weight), corpus.shareOfFrequency(frequency)), at.graphs())) {
            all.add(new Label(all.size(), label.attributes()));
            places.add(at);
        }
    }

    private void index() {
        int[][] counts = new int[corpus.hosts().size()][];
        Arrays.setAll(counts, graph -> new int[corpus.hosts().get(graph).size()]);
        for (CorpusNodes at : places) {
            for (int i = 0; i < at.size(); i++) {
                counts[at.graph(i)][at.node(i)]++;
            }
        }
        fitting = new int[counts.length][][];
        for (int graph = 0; graph < counts.length; graph++) {
            limits.check();
            fitting[graph] = new int[counts[graph].length][];
            for (int node = 0; node < counts[graph].length; node++) {
                fitting[graph][node] = counts[graph][node] == 0 ? NONE : new int[counts[graph][node]];
            }
        }
        for (int id = 0; id < places.size(); id++) {
            CorpusNodes at = places.get(id);
            for (int i = 0; i < at.size(); i++) {
                fitting[at.graph(i)][at.node(i)][--counts[at.graph(i)][at.node(i)]] = id;
            }
        }
    }

    int[] at(IndexedGraph host, int node) {
        return fitting[host.number][node];
    }
}
