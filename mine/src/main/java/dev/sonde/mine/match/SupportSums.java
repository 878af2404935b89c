package dev.sonde.mine.match;

/**
 * Adds up a pattern's supports, graph by graph: for each of its nodes and edges, the best instance at each image. Sums
 * run in the order of the graphs and of their nodes, so that they do not depend on how the instances were found.
 */
final class SupportSums {
    private final PatternShape shape;
    final double[] byNode;
    final double[] byEdge;

    SupportSums(PatternShape shape) {
        this.shape = shape;
        byNode = new double[shape.size()];
        byEdge = new double[shape.edges()];
    }

    /** {@code rows} must hold all instances in the graph. */
    void add(IndexedGraph host, int[] rows, ReusedArrays scratch) {
        int size = byNode.length;
        int count = rows.length / size;
        double[] least = scratch.doubles(count);
        for (int row = 0; row < count; row++) {
            double weight = Double.POSITIVE_INFINITY;
            for (int at = row * size; at < (row + 1) * size; at++) {
                weight = Math.min(weight, host.weights[rows[at]]);
            }
            least[row] = weight;
        }
        for (int node = 0; node < size; node++) {
            if (shape.nodeOrbits[node] == node) {
                byNode[node] += scratch.sumOfBest(rows, node, size, least, count, host.size());
            }
        }
        int width = byEdge.length;
        int[] edges = scratch.ints(count * width);
        for (int row = 0; row < count; row++) {
            double frequency = Double.POSITIVE_INFINITY;
            for (int edge = 0; edge < width; edge++) {
                int image = host.links.edge(rows[row * size + shape.from[edge]], rows[row * size + shape.to[edge]]);
                edges[row * width + edge] = image;
                frequency = Math.min(frequency, host.frequencies[image]);
            }
            least[row] = frequency;
        }
        for (int edge = 0; edge < width; edge++) {
            if (shape.edgeOrbits[edge] == edge) {
                byEdge[edge] += scratch.sumOfBest(edges, edge, width, least, count, host.frequencies.length);
            }
        }
    }

    Support support(Corpus corpus, int graphs) {
        return new Support(
                corpus.shareOfWeight(least(byNode, shape.nodeOrbits)),
                corpus.shareOfFrequency(least(byEdge, shape.edgeOrbits)),
                graphs);
    }

    private static double least(double[] sums, int[] orbits) {
        double least = sums.length == 0 ? 0 : Double.POSITIVE_INFINITY;
        for (int i = 0; i < sums.length; i++) {
            least = Math.min(least, sums[orbits[i]]);
        }
        return least;
    }
}
