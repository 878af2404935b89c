package dev.sonde.mine.match;

import java.util.Arrays;
import java.util.BitSet;

/**
 * Narrows the domain of each pattern node, which is the set of graph nodes that it may map to, without listing any
 * instance. It never removes a node that an instance uses, but may leave some that none does.
 */
final class DomainNarrowing {
    private final PatternShape shape;
    private final IndexedGraph host;
    private final int[] owners;
    private final BitSet visited = new BitSet();

    DomainNarrowing(PatternShape shape, IndexedGraph host) {
        this.shape = shape;
        this.host = host;
        this.owners = new int[host.size()];
    }

    static BitSet[] copy(BitSet[] domains) {
        BitSet[] copy = new BitSet[domains.length];
        for (int node = 0; node < copy.length; node++) {
            copy[node] = (BitSet) domains[node].clone();
        }
        return copy;
    }

    /** Narrows the domains in place, using only edges above the floor. False if no instance is left. */
    boolean narrow(BitSet[] domains, double floor) {
        for (boolean changed = true; changed; ) {
            changed = false;
            for (int edge = 0; edge < shape.edges(); edge++) {
                BitSet from = domains[shape.from[edge]];
                BitSet to = domains[shape.to[edge]];
                boolean loop = shape.from[edge] == shape.to[edge];
                changed |= keepLinked(from, Links.OUT, to, loop, floor);
                changed |= keepLinked(to, Links.IN, from, loop, floor);
                if (from.isEmpty() || to.isEmpty()) {
                    return false;
                }
            }
            changed |= reserveSingles(domains);
        }
        return canAllDiffer(domains);
    }

    private boolean keepLinked(BitSet near, int direction, BitSet far, boolean loop, double floor) {
        boolean changed = false;
        for (int node = near.nextSetBit(0); node >= 0; node = near.nextSetBit(node + 1)) {
            int[] others = host.links.neighbours(direction, node);
            int[] edges = host.links.edges(direction, node);
            boolean linked = false;
            for (int i = 0; i < others.length && !linked; i++) {
                linked = (others[i] == node) == loop && far.get(others[i]) && host.frequencies[edges[i]] > floor;
            }
            if (!linked) {
                near.clear(node);
                changed = true;
            }
        }
        return changed;
    }

    private static boolean reserveSingles(BitSet[] domains) {
        boolean changed = false;
        for (int node = 0; node < domains.length; node++) {
            int only = domains[node].cardinality() == 1 ? domains[node].nextSetBit(0) : -1;
            for (int other = 0; only >= 0 && other < domains.length; other++) {
                if (other != node && domains[other].get(only)) {
                    domains[other].clear(only);
                    changed = true;
                }
            }
        }
        return changed;
    }

    /**
     * Whether each pattern node can have a graph node of its own. It uses bipartite matching, since backtracking would
     * take 9! steps to find that ten similar branches do not fit into nine.
     */
    private boolean canAllDiffer(BitSet[] domains) {
        Arrays.fill(owners, -1);
        for (int node = 0; node < domains.length; node++) {
            visited.clear();
            if (!place(node, domains)) {
                return false;
            }
        }
        return true;
    }

    private boolean place(int node, BitSet[] domains) {
        BitSet images = domains[node];
        for (int image = images.nextSetBit(0); image >= 0; image = images.nextSetBit(image + 1)) {
            if (owners[image] < 0) {
                owners[image] = node;
                return true;
            }
        }
        for (int image = images.nextSetBit(0); image >= 0; image = images.nextSetBit(image + 1)) {
            if (!visited.get(image)) {
                visited.set(image);
                if (place(owners[image], domains)) {
                    owners[image] = node;
                    return true;
                }
            }
        }
        return false;
    }
}
