package dev.sonde.mine.match;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A pattern, with its instances in each graph that has any. */
public final class Instances {
    /** A graph is crowded with more instances than this beyond one for each of its nodes. */
    private static final int SPARE_ROWS = 32;

    private final Corpus corpus;
    private final PatternShape shape;
    private final Runnable tick;
    private final ReusedArrays scratch = ReusedArrays.own();
    private final List<GraphInstances> sites = new ArrayList<>();
    private final SupportSums sums;
    private @Nullable UnlistedInstances crowd;

    private Instances(Corpus corpus, PatternShape shape, Runnable tick) {
        this.corpus = corpus;
        this.shape = shape;
        this.tick = tick;
        this.sums = new SupportSums(shape);
    }

    /**
     * A single node.
     *
     * @param tick runs now and then while patterns grow from this one, and may throw to end the work
     */
    public static Instances of(Corpus corpus, Label label, CorpusNodes places, Runnable tick) {
        Instances all = new Instances(corpus, PatternShape.of(label), tick);
        places.byGraph((graph, nodes) -> all.addListed(corpus.hosts().get(graph), nodes));
        return all;
    }

    public PatternShape shape() {
        return shape;
    }

    /** In the order of the graphs. */
    public List<GraphInstances> sites() {
        return sites;
    }

    public Support support() {
        return sums.support(corpus, sites.size());
    }

    /** With one more edge. The nodes keep their numbers, and listed instances their order. */
    public Instances grow(EdgeExtension step) {
        PatternShape larger = shape.with(step);
        return grow(step, larger, PatternShape.identity(larger.size()), sites, 0);
    }

    /**
     * With one more edge, which can occur only at the given sites. It gives up, with too few sites, once it cannot
     * reach {@code leastSites}.
     */
    public Instances grow(
            EdgeExtension step, PatternShape larger, int[] places, List<GraphInstances> at, int leastSites) {
        Instances grown = new Instances(corpus, larger, tick);
        for (int i = 0; i < at.size() && grown.sites.size() + at.size() - i >= leastSites; i++) {
            GraphInstances site = at.get(i);
            int[] rows = site.isCrowded() ? null : grown.extended(site, shape.size(), step, places);
            if (rows != null) {
                grown.addListed(site.host, rows);
            } else {
                grown.addCrowded(site.host, candidates(site, step, places));
            }
        }
        grown.crowd = null;
        return grown;
    }

    /** With more attributes at one node. */
    public Instances narrow(int node, Label label) {
        Instances narrowed = new Instances(corpus, shape.with(node, label), tick);
        int size = shape.size();
        for (GraphInstances site : sites) {
            if (site.isCrowded()) {
                narrowed.addCrowded(site.host, Domains.copy(site.images(size)));
                continue;
            }
            int[] kept = new int[site.rows.length];
            int length = 0;
            for (int row = 0; row < kept.length; row += size) {
                if (site.host.fits(site.rows[row + node], label)) {
                    System.arraycopy(site.rows, row, kept, length, size);
                    length += size;
                }
            }
            narrowed.addListed(site.host, Arrays.copyOf(kept, length));
        }
        return narrowed;
    }

    /** The smaller pattern's rows with the step taken, or null if they are too many. */
    private int @Nullable [] extended(GraphInstances site, int size, EdgeExtension step, int[] places) {
        IndexedGraph host = site.host;
        int[] rows = site.rows;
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
    private BitSet[] candidates(GraphInstances site, EdgeExtension step, int[] places) {
        BitSet[] images = site.images(shape.size());
        BitSet[] candidates = new BitSet[places.length];
        for (int node = 0; node < images.length; node++) {
            candidates[places[node]] = (BitSet) images[node].clone();
        }
        if (step.other() == shape.size()) {
            BitSet reached = new BitSet();
            BitSet near = images[step.node()];
            for (int image = near.nextSetBit(0); image >= 0; image = near.nextSetBit(image + 1)) {
                for (int other : site.host.links.neighbours(step.direction(), image)) {
                    reached.set(other);
                }
            }
            candidates[places[step.other()]] = reached;
        }
        return candidates;
    }

    private void addListed(IndexedGraph host, int[] rows) {
        if (rows.length > 0) {
            sites.add(new GraphInstances(host, rows, null));
            sums.add(host, rows, scratch);
        }
    }

    private void addCrowded(IndexedGraph host, BitSet[] candidates) {
        if (crowd == null) {
            crowd = new UnlistedInstances(shape, sums, tick);
        }
        crowd.survey(host, candidates).ifPresent(sites::add);
    }
}
