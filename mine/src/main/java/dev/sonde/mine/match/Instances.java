package dev.sonde.mine.match;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A pattern, with its instances in each graph that has any. */
public final class Instances {
    /** The instances in a graph are listed only up to one for each of its nodes, and this many more. */
    private static final int SPARE_ROWS = 32;

    private final Corpus corpus;
    private final PatternShape shape;
    private final Runnable checkLimits;
    private final ReusedArrays scratch = ReusedArrays.own();
    private final List<GraphInstances> byGraph = new ArrayList<>();
    private final SupportSums sums;
    private @Nullable UnlistedInstances unlisted;

    private Instances(Corpus corpus, PatternShape shape, Runnable checkLimits) {
        this.corpus = corpus;
        this.shape = shape;
        this.checkLimits = checkLimits;
        this.sums = new SupportSums(shape);
    }

    /**
     * A single node.
     *
     * @param checkLimits runs now and then while patterns grow from this one, and may throw to end the work
     */
    public static Instances of(Corpus corpus, Label label, CorpusNodes places, Runnable checkLimits) {
        Instances all = new Instances(corpus, PatternShape.of(label), checkLimits);
        places.byGraph((graph, nodes) -> all.addListed(corpus.hosts().get(graph), nodes));
        return all;
    }

    public PatternShape shape() {
        return shape;
    }

    /** In the order of the graphs. */
    public List<GraphInstances> byGraph() {
        return byGraph;
    }

    public Support support() {
        return sums.support(corpus, byGraph.size());
    }

    /** With one more edge. The nodes keep their numbers, and listed instances their order. */
    public Instances grow(EdgeExtension step) {
        PatternShape larger = shape.with(step);
        return grow(step, larger, PatternShape.identity(larger.size()), byGraph, 0);
    }

    /**
     * With one more edge, which can occur only in the graphs of {@code at}. It stops early, with an incomplete result,
     * once it cannot reach {@code leastGraphs} graphs.
     */
    public Instances grow(
            EdgeExtension step, PatternShape larger, int[] places, List<GraphInstances> at, int leastGraphs) {
        Instances grown = new Instances(corpus, larger, checkLimits);
        for (int i = 0; i < at.size() && grown.byGraph.size() + at.size() - i >= leastGraphs; i++) {
            GraphInstances inGraph = at.get(i);
            int[] rows = inGraph.isUnlisted() ? null : grown.extended(inGraph, shape.size(), step, places);
            if (rows != null) {
                grown.addListed(inGraph.host, rows);
            } else {
                grown.addUnlisted(inGraph.host, candidates(inGraph, step, places));
            }
        }
        grown.unlisted = null;
        return grown;
    }

    /** With more attributes at one node. */
    public Instances narrow(int node, Label label) {
        Instances narrowed = new Instances(corpus, shape.with(node, label), checkLimits);
        int size = shape.size();
        for (GraphInstances inGraph : byGraph) {
            if (inGraph.isUnlisted()) {
                narrowed.addUnlisted(inGraph.host, DomainNarrowing.copy(inGraph.images(size)));
                continue;
            }
            int[] kept = new int[inGraph.rows.length];
            int length = 0;
            for (int row = 0; row < kept.length; row += size) {
                if (inGraph.host.fits(inGraph.rows[row + node], label)) {
                    System.arraycopy(inGraph.rows, row, kept, length, size);
                    length += size;
                }
            }
            narrowed.addListed(inGraph.host, Arrays.copyOf(kept, length));
        }
        return narrowed;
    }

    /** The smaller pattern's rows with the step taken, or null if they are too many. */
    private int @Nullable [] extended(GraphInstances inGraph, int size, EdgeExtension step, int[] places) {
        IndexedGraph host = inGraph.host;
        int[] rows = inGraph.rows;
        int most = (host.size() + SPARE_ROWS) * places.length;
        int length = 0;
        int[] out = scratch.ints(0);
        for (int row = 0; row < rows.length; row += size) {
            for (int other : host.links.neighbours(step.direction(), rows[row + step.node()])) {
                boolean matches = step.other() < size
                        ? other == rows[row + step.other()]
                        : host.fits(other, step.label()) && indexOf(other, rows, row, size) < 0;
                if (matches) {
                    if (length == most) {
                        return null;
                    }
                    out = scratch.ints(length + places.length);
                    for (int node = 0; node < size; node++) {
                        out[length + places[node]] = rows[row + node];
                    }
                    out[length + places[step.other()]] = other;
                    length += places.length;
                }
            }
        }
        return Arrays.copyOf(out, length);
    }

    /** The pattern node that a row maps to the given node, or -1. */
    public static int indexOf(int image, int[] rows, int row, int size) {
        for (int node = 0; node < size; node++) {
            if (rows[row + node] == image) {
                return node;
            }
        }
        return -1;
    }

    /** For each node of the larger pattern, at least the nodes that it maps to. */
    private BitSet[] candidates(GraphInstances inGraph, EdgeExtension step, int[] places) {
        BitSet[] images = inGraph.images(shape.size());
        BitSet[] candidates = new BitSet[places.length];
        for (int node = 0; node < images.length; node++) {
            candidates[places[node]] = (BitSet) images[node].clone();
        }
        if (step.other() == shape.size()) {
            BitSet reached = new BitSet();
            BitSet near = images[step.node()];
            for (int image = near.nextSetBit(0); image >= 0; image = near.nextSetBit(image + 1)) {
                for (int other : inGraph.host.links.neighbours(step.direction(), image)) {
                    reached.set(other);
                }
            }
            candidates[places[step.other()]] = reached;
        }
        return candidates;
    }

    private void addListed(IndexedGraph host, int[] rows) {
        if (rows.length > 0) {
            byGraph.add(new GraphInstances(host, rows, null));
            sums.add(host, rows, scratch);
        }
    }

    private void addUnlisted(IndexedGraph host, BitSet[] candidates) {
        if (unlisted == null) {
            unlisted = new UnlistedInstances(shape, sums, checkLimits);
        }
        unlisted.survey(host, candidates).ifPresent(byGraph::add);
    }
}
