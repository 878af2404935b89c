package dev.sonde.mine.span;

import dev.sonde.mine.match.Corpus;
import dev.sonde.mine.match.EdgeExtension;
import dev.sonde.mine.match.GraphInstances;
import dev.sonde.mine.match.IndexedGraph;
import dev.sonde.mine.match.Instances;
import dev.sonde.mine.match.Links;
import dev.sonde.mine.match.PatternShape;
import dev.sonde.mine.match.SupportThreshold;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Looks around a pattern's instances for the edges that it could grow by. One thread uses one. */
final class Extensions {
    /** One more edge, the graphs in which it may occur, and upper bounds on the supports of the grown pattern. */
    static final class Extension {
        final EdgeExtension step;
        final List<GraphInstances> byGraph = new ArrayList<>();
        private final int slot;
        private int lastGraph = -1;
        private double weight;
        private double frequency;

        private Extension(EdgeExtension step, int slot) {
            this.step = step;
            this.slot = slot;
        }
    }

    private final Corpus corpus;
    private final Labels labels;
    private final SupportThreshold threshold;
    private final boolean bySupport;

    /** For one node and direction: first the steps to a new node by its label, then those to an old one. */
    private @Nullable Extension[] slots = new Extension[0];

    private final List<Extension> open = new ArrayList<>();

    Extensions(Corpus corpus, Labels labels, SupportThreshold threshold) {
        this.corpus = corpus;
        this.labels = labels;
        this.threshold = threshold;
        this.bySupport = threshold.support() >= 0;
    }

    /** At least the steps that give a frequent pattern, up to symmetry. */
    List<Extension> of(Instances instances, boolean paths) {
        PatternShape shape = instances.shape();
        Links links = shape.links();
        if (slots.length < labels.all.size() + shape.size()) {
            slots = new Extension[labels.all.size() + 2 * shape.size()];
        }
        List<Extension> promising = new ArrayList<>();
        for (int node = 0; node < shape.size(); node++) {
            for (int direction = Links.OUT; direction <= Links.IN && shape.standsForItsOrbit(node); direction++) {
                int degree = links.neighbours(direction, node).length;
                if (!paths || (direction == Links.OUT && degree == 0)) {
                    Neighbourhood around =
                            new Neighbourhood(shape, links, node, direction, degree, !paths && direction == Links.OUT);
                    for (GraphInstances inGraph : instances.byGraph()) {
                        if (inGraph.isUnlisted()) {
                            aroundImages(around, inGraph);
                        } else {
                            aroundRows(around, inGraph);
                        }
                    }
                    close(promising);
                }
            }
        }
        return promising;
    }

    /** An edge between two old nodes is seen from its start, so {@code closes} holds only outwards. */
    private record Neighbourhood(PatternShape shape, Links links, int node, int direction, int degree, boolean closes) {
        boolean canClose(int old) {
            return closes && links.edge(node, old) < 0;
        }
    }

    private void aroundRows(Neighbourhood around, GraphInstances inGraph) {
        int size = around.shape.size();
        IndexedGraph host = inGraph.host;
        for (int row = 0; row < inGraph.rows.length; row += size) {
            int image = inGraph.rows[row + around.node];
            int[] others = host.links.neighbours(around.direction, image);
            for (int i = 0; others.length > around.degree && i < others.length; i++) {
                int old = Instances.indexOf(others[i], inGraph.rows, row, size);
                if (old < 0 || around.canClose(old)) {
                    note(around, inGraph, image, i, old);
                }
            }
        }
    }

    /** Without the instances it cannot tell whether a neighbour is in use, and allows for both. */
    private void aroundImages(Neighbourhood around, GraphInstances inGraph) {
        BitSet[] images = inGraph.images(around.shape.size());
        BitSet near = images[around.node];
        for (int image = near.nextSetBit(0); image >= 0; image = near.nextSetBit(image + 1)) {
            int[] others = inGraph.host.links.neighbours(around.direction, image);
            for (int i = 0; others.length > around.degree && i < others.length; i++) {
                boolean taken = others[i] == image;
                for (int old = 0; old < images.length; old++) {
                    if (images[old].get(others[i]) && (old == around.node) == (others[i] == image)) {
                        taken |= images[old].cardinality() == 1;
                        if (around.canClose(old)) {
                            note(around, inGraph, image, i, old);
                        }
                    }
                }
                if (!taken) {
                    note(around, inGraph, image, i, -1);
                }
            }
        }
    }

    /** One of an image's edges, which leads to an old node of the pattern or, with -1, to a new one. */
    private void note(Neighbourhood around, GraphInstances inGraph, int image, int neighbour, int old) {
        IndexedGraph host = inGraph.host;
        int other = host.links.neighbours(around.direction, image)[neighbour];
        double weight = bySupport ? Math.min(host.weights[image], host.weights[other]) : 0;
        double frequency = bySupport ? host.frequencies[host.links.edges(around.direction, image)[neighbour]] : 0;
        if (old >= 0) {
            add(around, inGraph, labels.all.size() + old, weight, frequency);
            return;
        }
        for (int label : labels.at(host, other)) {
            add(around, inGraph, label, weight, frequency);
        }
    }

    private void add(Neighbourhood around, GraphInstances inGraph, int slot, double weight, double frequency) {
        Extension extension = slots[slot];
        if (extension == null) {
            int old = slot - labels.all.size();
            EdgeExtension step = old < 0
                    ? new EdgeExtension(around.node, around.direction, around.shape.size(), labels.all.get(slot))
                    : new EdgeExtension(around.node, around.direction, old, around.shape.label(old));
            extension = new Extension(step, slot);
            slots[slot] = extension;
            open.add(extension);
        }
        IndexedGraph host = inGraph.host;
        if (extension.lastGraph != host.number) {
            extension.lastGraph = host.number;
            extension.byGraph.add(inGraph);
        }
        extension.weight += weight;
        extension.frequency += frequency;
    }

    private void close(List<Extension> promising) {
        for (Extension one : open) {
            slots[one.slot] = null;
            double bound = Math.max(corpus.shareOfWeight(one.weight), corpus.shareOfFrequency(one.frequency));
            if (threshold.mayBeMet(bound, one.byGraph.size())) {
                promising.add(one);
            }
        }
        open.clear();
    }
}
