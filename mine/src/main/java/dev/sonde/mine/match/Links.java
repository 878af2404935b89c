package dev.sonde.mine.match;

/** A directed graph's edges, by the nodes at their ends. The arrays are shared, and must not be changed. */
public final class Links {
    public static final int OUT = 0;
    public static final int IN = 1;

    /** By direction and node: the nodes at the other ends, and the edges' numbers beside them. */
    private final int[][][] neighbours = new int[2][][];

    private final int[][][] edges = new int[2][][];

    Links(int size, int[] from, int[] to) {
        index(OUT, size, from, to);
        index(IN, size, to, from);
    }

    private void index(int direction, int size, int[] near, int[] far) {
        int[] degrees = new int[size];
        for (int node : near) {
            degrees[node]++;
        }
        neighbours[direction] = new int[size][];
        edges[direction] = new int[size][];
        for (int node = 0; node < size; node++) {
            neighbours[direction][node] = new int[degrees[node]];
            edges[direction][node] = new int[degrees[node]];
        }
        for (int edge = near.length - 1; edge >= 0; edge--) {
            int at = --degrees[near[edge]];
            neighbours[direction][near[edge]][at] = far[edge];
            edges[direction][near[edge]][at] = edge;
        }
    }

    public int[] neighbours(int direction, int node) {
        return neighbours[direction][node];
    }

    public int[] edges(int direction, int node) {
        return edges[direction][node];
    }

    /** The number of the edge, or -1 if there is none. */
    public int edge(int from, int to) {
        // From the end with fewer edges, since the other may be a switch.
        boolean forwards = neighbours[OUT][from].length <= neighbours[IN][to].length;
        int[] others = forwards ? neighbours[OUT][from] : neighbours[IN][to];
        int other = forwards ? to : from;
        for (int i = 0; i < others.length; i++) {
            if (others[i] == other) {
                return forwards ? edges[OUT][from][i] : edges[IN][to][i];
            }
        }
        return -1;
    }

    /** The edge between a node and another in the given direction from it, or -1. */
    public int edge(int direction, int node, int other) {
        return direction == OUT ? edge(node, other) : edge(other, node);
    }
}
