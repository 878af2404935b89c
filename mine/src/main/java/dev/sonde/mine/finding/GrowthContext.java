package dev.sonde.mine.finding;

import dev.sonde.mine.graph.FlowGraph;
import dev.sonde.mine.match.Corpus;
import dev.sonde.mine.match.CorpusNodes;
import dev.sonde.mine.match.Instances;
import dev.sonde.mine.match.Label;
import dev.sonde.mine.span.MineOptions;
import dev.sonde.mine.span.MiningLimits;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** What the growth of every pattern shares: the graphs, the options, and how common each attribute is. */
final class GrowthContext {
    /** An attribute on a greater share of the nodes says little by itself. */
    static final double COMMON = 0.03;

    private static final double LEAST_SHARE = 0.002;
    private static final int LEAST_GRAPHS = 3;

    final Corpus corpus;
    final MineOptions options;
    final MiningLimits limits;
    private final List<CorpusNodes> places;
    private final BitSet seen = new BitSet();
    private final BitSet loops = new BitSet();
    private final long leastGraphs;

    GrowthContext(Corpus corpus, MineOptions options, MiningLimits limits) {
        this.corpus = corpus;
        this.options = options;
        this.limits = limits;
        this.places = CorpusNodes.byAttribute(corpus);
        for (int attribute = 0; attribute < corpus.attributes(); attribute++) {
            seen.set(attribute, corpus.name(attribute).startsWith(FlowGraph.SEEN));
            loops.set(attribute, corpus.name(attribute).startsWith(FlowGraph.LOOP));
        }
        leastGraphs = Math.min(
                LEAST_GRAPHS,
                corpus.hosts().stream().filter(host -> host.graph.weight() > 0).count());
    }

    /** The attributes that are costly enough to grow a pattern from. */
    int[] seeds() {
        return IntStream.range(0, corpus.attributes())
                .filter(attribute -> {
                    CorpusNodes at = places.get(attribute);
                    NodeCost cost = new NodeCost();
                    for (int i = 0; i < at.size(); i++) {
                        cost.add(corpus.hosts().get(at.graph(i)), at.node(i));
                    }
                    return canStandAlone(attribute) && matters(cost);
                })
                .toArray();
    }

    /** The instances of a pattern of one node with this label, which must contain the attribute. */
    Instances single(int attribute, Label label) {
        return Instances.of(corpus, Label.of(attribute), places.get(attribute), limits::check)
                .narrow(0, label);
    }

    /**
     * False for an attribute such as {@code seen:interpreted}. Only sampled nodes have one, so it would always look
     * costly.
     */
    boolean isUsable(int attribute) {
        return !seen.get(attribute);
    }

    /**
     * Whether it may be a node's only attribute. The depth of loops may not, since it says nothing of what the node
     * does.
     */
    boolean canStandAlone(int attribute) {
        return isUsable(attribute) && !loops.get(attribute);
    }

    double commonness(int attribute) {
        return (double) places.get(attribute).size() / (double) corpus.nodes();
    }

    /** Whether a node with it is worth showing though it costs nothing. A jump is rare, and only a matter of layout. */
    boolean isTelling(int attribute) {
        return commonness(attribute) < COMMON
                && canStandAlone(attribute)
                && !corpus.name(attribute).equals("goto");
    }

    /**
     * Whether the cost is large enough, and spread over enough methods. A flame graph already shows cost in one or two.
     */
    boolean matters(NodeCost cost) {
        return cost.sampledGraphs >= leastGraphs
                && corpus.shareOfWeight(cost.weight - (leastGraphs > 1 ? cost.heaviest : 0)) >= LEAST_SHARE;
    }
}
