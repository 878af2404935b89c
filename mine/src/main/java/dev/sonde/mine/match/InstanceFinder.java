package dev.sonde.mine.match;

import java.util.Arrays;
import java.util.BitSet;

/**
 * Finds one instance in which one or two pattern nodes map to given graph nodes. Plain backtracking nearly always finds
 * it at once. If that takes too many steps, it is permuting similar branches, and a search that narrows the domains at
 * each step takes over.
 */
final class InstanceFinder {
    /** A lower bound on weight or frequency that every node and edge passes. */
    static final double ANY = -1;

    private static final int STEPS_PER_NODE = 6;

    /** The instance that was found last. */
    final int[] row;

    private final Links pattern;
    private final IndexedGraph host;
    private final BitSet[] domains;
    private final DomainNarrowing narrowing;
    private final Runnable checkLimits;
    private final boolean[] used;

    /** The order of placing, and for each node the earlier one and the direction from which it is reached. */
    private final int[] order;

    private final int[] parents;
    private final int[] directions;
    private int second;
    private int secondImage;
    private double weightFloor;
    private double frequencyFloor;
    private int steps;

    InstanceFinder(
            Links pattern, IndexedGraph host, BitSet[] domains, DomainNarrowing narrowing, Runnable checkLimits) {
        this.pattern = pattern;
        this.host = host;
        this.domains = domains;
        this.narrowing = narrowing;
        this.checkLimits = checkLimits;
        row = new int[domains.length];
        used = new boolean[host.size()];
        order = new int[domains.length];
        parents = new int[domains.length];
        directions = new int[domains.length];
    }

    /**
     * Chooses the pattern nodes whose images {@link #find} will be given: the same node twice, or the two ends of an
     * edge. The other nodes are placed in order of how few candidates they have.
     */
    void aim(int first, int next) {
        second = next;
        int[] choices = new int[order.length];
        for (int node = 0; node < choices.length; node++) {
            choices[node] = node == next ? 0 : domains[node].cardinality();
        }
        Arrays.fill(parents, -1);
        parents[first] = first;
        for (int count = 0, node = first; count < order.length; count++) {
            order[count] = node;
            choices[node] = Integer.MAX_VALUE;
            for (int direction = Links.OUT; direction <= Links.IN; direction++) {
                for (int other : pattern.neighbours(direction, node)) {
                    if (parents[other] < 0) {
                        parents[other] = node;
                        directions[other] = direction;
                    }
                }
            }
            for (int other = 0; other < choices.length; other++) {
                node = parents[other] >= 0 && choices[other] < choices[node] ? other : node;
            }
        }
    }

    /** Whether there is such an instance with all nodes and edges above the floors. */
    boolean find(int firstImage, int nextImage, double aboveWeight, double aboveFrequency) {
        secondImage = nextImage;
        weightFloor = aboveWeight;
        frequencyFloor = aboveFrequency;
        steps = STEPS_PER_NODE * order.length;
        Arrays.fill(row, -1);
        if (place(0, firstImage)) {
            return true;
        }
        if (steps >= 0) {
            return false;
        }
        BitSet[] left = DomainNarrowing.copy(domains);
        for (BitSet images : left) {
            for (int image = images.nextSetBit(0); image >= 0; image = images.nextSetBit(image + 1)) {
                images.set(image, host.weights[image] > weightFloor);
            }
        }
        pin(left, order[0], firstImage);
        pin(left, second, nextImage);
        return search(left);
    }

    private boolean place(int count, int image) {
        int node = order[count];
        if (used[image]
                || !domains[node].get(image)
                || host.weights[image] <= weightFloor
                || (node == second && image != secondImage)
                || --steps < 0) {
            return false;
        }
        row[node] = image;
        used[image] = true;
        boolean found = isLinked(node, Links.OUT) && isLinked(node, Links.IN) && placeFrom(count + 1);
        used[image] = false;
        row[node] = found ? image : -1;
        return found;
    }

    private boolean placeFrom(int count) {
        if (count == order.length) {
            return true;
        }
        int node = order[count];
        for (int image : host.links.neighbours(directions[node], row[parents[node]])) {
            if (place(count, image)) {
                return true;
            }
        }
        return false;
    }

    private boolean isLinked(int node, int direction) {
        for (int other : pattern.neighbours(direction, node)) {
            if (row[other] >= 0) {
                int edge = host.links.edge(direction, row[node], row[other]);
                if (edge < 0 || host.frequencies[edge] <= frequencyFloor) {
                    return false;
                }
            }
        }
        return true;
    }

    private static void pin(BitSet[] left, int node, int image) {
        boolean possible = left[node].get(image);
        left[node].clear();
        left[node].set(image, possible);
    }

    private boolean search(BitSet[] left) {
        checkLimits.run();
        if (!narrowing.narrow(left, frequencyFloor)) {
            return false;
        }
        int open = -1;
        int fewest = Integer.MAX_VALUE;
        for (int node = 0; node < left.length; node++) {
            row[node] = left[node].nextSetBit(0);
            int choices = left[node].cardinality();
            if (choices > 1 && choices < fewest) {
                open = node;
                fewest = choices;
            }
        }
        if (open < 0) {
            return true;
        }
        BitSet[] tried = DomainNarrowing.copy(left);
        int image = row[open];
        pin(tried, open, image);
        left[open].clear(image);
        return search(tried) || search(left);
    }
}
