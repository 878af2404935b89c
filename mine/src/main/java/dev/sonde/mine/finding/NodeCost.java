package dev.sonde.mine.finding;

import dev.sonde.mine.match.Corpus;
import dev.sonde.mine.match.GraphInstances;
import dev.sonde.mine.match.IndexedGraph;
import dev.sonde.mine.match.Instances;
import dev.sonde.mine.match.Links;

/** The weight of a set of nodes, with their number and how often they run. Add each node once, graph by graph. */
final class NodeCost {
    double weight;
    double runs;
    int nodes;
    int sampledNodes;
    int sampledGraphs;

    /** The weight in the graph that has most. */
    double heaviest;

    private int lastSampledGraph = -1;
    private double inLastGraph;

    /** Nodes without edges, such as a method of one block, of which nothing says how often they ran. */
    private int alone;

    /** Over the images of a pattern's first node, which is the one that it was grown from. */
    static NodeCost ofAnchors(Instances instances) {
        NodeCost cost = new NodeCost();
        for (GraphInstances inGraph : instances.byGraph()) {
            inGraph.images(instances.shape().size())[0].stream().forEach(node -> cost.add(inGraph.host, node));
        }
        return cost;
    }

    void add(IndexedGraph host, int node) {
        weight += host.weights[node];
        runs += host.runs(node);
        nodes++;
        alone += host.links.edges(Links.IN, node).length + host.links.edges(Links.OUT, node).length == 0 ? 1 : 0;
        if (host.weights[node] > 0) {
            sampledNodes++;
            if (lastSampledGraph != host.number) {
                lastSampledGraph = host.number;
                sampledGraphs++;
                inLastGraph = 0;
            }
            inLastGraph += host.weights[node];
            heaviest = Math.max(heaviest, inLastGraph);
        }
    }

    /** How many times as much they cost as ordinary nodes would, going by their number and their runs alike. */
    double lift(Corpus corpus) {
        double byNumber = (double) nodes / (double) corpus.nodes();
        // A node may have been sampled in one phase, and not have run in the other.
        double byRuns = corpus.shareOfFrequency(1) == 0
                ? byNumber
                : Math.max(corpus.shareOfFrequency(runs) + byNumber * alone / nodes, byNumber / 10);
        return corpus.shareOfWeight(weight) / Math.sqrt(byNumber * byRuns);
    }
}
