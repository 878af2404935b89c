package dev.sonde.mine.match;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;

/** A pattern: a weakly connected, directed graph whose nodes are labels. Its arrays must not be changed. */
public final class PatternShape {
    final Label[] labels;
    final int[] from;
    final int[] to;

    /** For each node and edge, the least one that a known symmetry maps it to. */
    final int[] nodeOrbits;

    final int[] edgeOrbits;

    PatternShape(Label[] labels, int[] from, int[] to, int[] nodeOrbits, int[] edgeOrbits) {
        this.labels = labels;
        this.from = from;
        this.to = to;
        this.nodeOrbits = nodeOrbits;
        this.edgeOrbits = edgeOrbits;
    }

    private PatternShape(Label[] labels, int[] from, int[] to) {
        this(labels, from, to, identity(labels.length), identity(from.length));
    }

    public static PatternShape of(Label label) {
        return new PatternShape(new Label[] {label}, new int[0], new int[0]);
    }

    static int[] identity(int size) {
        int[] numbers = new int[size];
        for (int i = 0; i < size; i++) {
            numbers[i] = i;
        }
        return numbers;
    }

    /** Its nodes keep their numbers. */
    public PatternShape with(EdgeExtension step) {
        Label[] more = Arrays.copyOf(labels, Math.max(size(), step.other() + 1));
        more[step.other()] = step.label();
        int[] moreFrom = Arrays.copyOf(from, edges() + 1);
        int[] moreTo = Arrays.copyOf(to, edges() + 1);
        moreFrom[edges()] = step.direction() == Links.OUT ? step.node() : step.other();
        moreTo[edges()] = step.direction() == Links.OUT ? step.other() : step.node();
        return new PatternShape(more, moreFrom, moreTo);
    }

    PatternShape with(int node, Label label) {
        Label[] changed = labels.clone();
        changed[node] = label;
        return new PatternShape(changed, from, to);
    }

    public int size() {
        return labels.length;
    }

    public int edges() {
        return from.length;
    }

    public Label label(int node) {
        return labels[node];
    }

    /** False for a node that a symmetry makes the same as an earlier one. */
    public boolean standsForItsOrbit(int node) {
        return nodeOrbits[node] == node;
    }

    /** Made anew for each call, since most shapes are only kept. */
    public Links links() {
        return new Links(size(), from, to);
    }

    /** The nodes in the order in which control reaches them, as far as there is one. */
    public int[] flowOrder() {
        Links links = links();
        int[] waiting = new int[size()];
        Arrays.setAll(waiting, node -> links.neighbours(Links.IN, node).length);
        Deque<Integer> ready = new ArrayDeque<>();
        IntStream.range(0, size()).filter(node -> waiting[node] == 0).forEach(ready::addLast);
        BitSet placed = new BitSet();
        int[] order = new int[size()];
        int stalled = -1;
        for (int count = 0; count < order.length; ) {
            // A cycle is entered where the nodes so far lead into it.
            int node = !ready.isEmpty() ? ready.pop() : stalled >= 0 ? stalled : placed.nextClearBit(0);
            stalled = node == stalled ? -1 : stalled;
            if (!placed.get(node)) {
                placed.set(node);
                order[count++] = node;
                for (int next : links.neighbours(Links.OUT, node)) {
                    if (--waiting[next] == 0) {
                        ready.push(next);
                    } else if (!placed.get(next)) {
                        stalled = next;
                    }
                }
            }
        }
        return order;
    }

    /** The edges as pairs of places in the given order of the nodes, sorted. */
    public List<List<Integer>> edgesIn(int[] order) {
        int[] places = new int[size()];
        for (int place = 0; place < order.length; place++) {
            places[order[place]] = place;
        }
        List<List<Integer>> pairs = new ArrayList<>();
        for (long edge : sortedEdges(places)) {
            pairs.add(List.of((int) (edge >> Integer.SIZE), (int) edge));
        }
        return pairs;
    }

    /** Each edge with the place of its start in the upper half, and of its end in the lower. */
    long[] sortedEdges(int[] places) {
        long[] edges = new long[edges()];
        for (int edge = 0; edge < edges.length; edge++) {
            edges[edge] = (long) places[from[edge]] << Integer.SIZE | places[to[edge]];
        }
        Arrays.sort(edges);
        return edges;
    }
}
