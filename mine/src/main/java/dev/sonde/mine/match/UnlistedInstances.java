package dev.sonde.mine.match;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Works out a pattern's images and supports in graphs that have too many instances to list. For each candidate image it
 * searches for just the best instance that uses it.
 */
final class UnlistedInstances {
    private final PatternShape shape;
    private final Links pattern;
    private final SupportSums sums;
    private final Runnable checkLimits;

    UnlistedInstances(PatternShape shape, SupportSums sums, Runnable checkLimits) {
        this.shape = shape;
        this.pattern = shape.links();
        this.sums = sums;
        this.checkLimits = checkLimits;
    }

    /** Narrows the candidates in place to the true images, and adds to the sums. Empty if there is no instance. */
    Optional<GraphInstances> survey(IndexedGraph host, BitSet[] candidates) {
        checkLimits.run();
        for (int node = 0; node < candidates.length; node++) {
            keepFitting(host, node, candidates[node]);
            // Nodes of one orbit have the same images, and so share a set.
            BitSet shared = candidates[shape.nodeOrbits[node]];
            shared.and(candidates[node]);
            candidates[node] = shared;
        }
        DomainNarrowing narrowing = new DomainNarrowing(shape, host);
        if (!narrowing.narrow(candidates, InstanceFinder.ANY)) {
            return Optional.empty();
        }
        Survey survey =
                new Survey(host, candidates, new InstanceFinder(pattern, host, candidates, narrowing, checkLimits));
        for (int node = 0; node < candidates.length; node++) {
            if (shape.nodeOrbits[node] == node) {
                sums.byNode[node] += survey.ofNode(node);
                if (candidates[node].isEmpty()) {
                    return Optional.empty();
                }
            }
        }
        for (int edge = 0; edge < shape.edges(); edge++) {
            if (shape.edgeOrbits[edge] == edge) {
                sums.byEdge[edge] += survey.ofEdge(edge);
            }
        }
        return Optional.of(new GraphInstances(host, survey.rows.build().toArray(), candidates));
    }

    private void keepFitting(IndexedGraph host, int node, BitSet images) {
        int outs = pattern.neighbours(Links.OUT, node).length;
        int ins = pattern.neighbours(Links.IN, node).length;
        for (int image = images.nextSetBit(0); image >= 0; image = images.nextSetBit(image + 1)) {
            if (host.links.neighbours(Links.OUT, image).length < outs
                    || host.links.neighbours(Links.IN, image).length < ins
                    || !host.fits(image, shape.labels[node])) {
                images.clear(image);
            }
        }
    }

    /** For each image, it asks for a better instance than the best so far until there is none. */
    private final class Survey {
        final IntStream.Builder rows = IntStream.builder();

        private final IndexedGraph host;
        private final BitSet[] domains;
        private final InstanceFinder finder;

        /** By orbit and image, nodes first: the best weight or frequency of any instance that has been found so far. */
        private final double[] best;

        private final int edgesAt;

        Survey(IndexedGraph host, BitSet[] domains, InstanceFinder finder) {
            this.host = host;
            this.domains = domains;
            this.finder = finder;
            edgesAt = shape.size() * host.size();
            int length = edgesAt + shape.edges() * host.frequencies.length;
            best = ReusedArrays.own().doubles(length);
            for (int node = 0; node < shape.size(); node++) {
                if (shape.nodeOrbits[node] == node) {
                    Arrays.fill(best, nodeSlot(node, 0), nodeSlot(node, host.size()), InstanceFinder.ANY);
                }
            }
            for (int edge = 0; edge < shape.edges(); edge++) {
                if (shape.edgeOrbits[edge] == edge) {
                    Arrays.fill(best, edgeSlot(edge, 0), edgeSlot(edge, host.frequencies.length), InstanceFinder.ANY);
                }
            }
        }

        private int nodeSlot(int node, int image) {
            return shape.nodeOrbits[node] * host.size() + image;
        }

        private int edgeSlot(int edge, int image) {
            return edgesAt + shape.edgeOrbits[edge] * host.frequencies.length + image;
        }

        double ofNode(int node) {
            BitSet images = domains[node];
            boolean aimed = false;
            double sum = 0;
            for (int image = images.nextSetBit(0); image >= 0; image = images.nextSetBit(image + 1)) {
                int slot = nodeSlot(node, image);
                if (!aimed && best[slot] < host.weights[image]) {
                    finder.aim(node, node);
                    aimed = true;
                }
                while (best[slot] < host.weights[image] && finder.find(image, image, best[slot], InstanceFinder.ANY)) {
                    if (node == 0 && best[slot] < 0) {
                        Arrays.stream(finder.row).forEach(rows);
                    }
                    note(finder.row);
                }
                images.set(image, best[slot] >= 0);
                sum += Math.max(0, best[slot]);
            }
            return sum;
        }

        double ofEdge(int edge) {
            BitSet starts = domains[shape.from[edge]];
            boolean loop = shape.from[edge] == shape.to[edge];
            boolean aimed = false;
            for (int start = starts.nextSetBit(0); start >= 0; start = starts.nextSetBit(start + 1)) {
                int[] ends = host.links.neighbours(Links.OUT, start);
                int[] images = host.links.edges(Links.OUT, start);
                for (int i = 0; i < ends.length; i++) {
                    int slot = edgeSlot(edge, images[i]);
                    boolean open = (ends[i] == start) == loop && domains[shape.to[edge]].get(ends[i]);
                    while (open && best[slot] < host.frequencies[images[i]]) {
                        if (!aimed) {
                            finder.aim(shape.from[edge], shape.to[edge]);
                            aimed = true;
                        }
                        open = finder.find(start, ends[i], InstanceFinder.ANY, best[slot]);
                        if (open) {
                            note(finder.row);
                        }
                    }
                }
            }
            double sum = 0;
            for (int image = 0; image < host.frequencies.length; image++) {
                sum += Math.max(0, best[edgeSlot(edge, image)]);
            }
            return sum;
        }

        private void note(int[] row) {
            double weight = Double.POSITIVE_INFINITY;
            for (int image : row) {
                weight = Math.min(weight, host.weights[image]);
            }
            for (int node = 0; node < row.length; node++) {
                raise(nodeSlot(node, row[node]), weight);
            }
            int[] images = ReusedArrays.own().ints(shape.edges());
            double frequency = Double.POSITIVE_INFINITY;
            for (int edge = 0; edge < shape.edges(); edge++) {
                images[edge] = host.links.edge(row[shape.from[edge]], row[shape.to[edge]]);
                frequency = Math.min(frequency, host.frequencies[images[edge]]);
            }
            for (int edge = 0; edge < shape.edges(); edge++) {
                raise(edgeSlot(edge, images[edge]), frequency);
            }
        }

        private void raise(int slot, double value) {
            if (value > best[slot]) {
                best[slot] = value;
            }
        }
    }
}
