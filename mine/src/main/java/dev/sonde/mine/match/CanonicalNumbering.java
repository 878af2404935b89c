package dev.sonde.mine.match;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Numbers a shape's nodes in a way that does not depend on how it was built. Nodes are coloured by their surroundings;
 * where some stay alike, each in turn is singled out, and the least code wins. Symmetries that turn up on the way prune
 * the turns, so k alike arms take about k^2 colourings, where gSpan's least depth-first code takes k! steps.
 */
public final class CanonicalNumbering {
    /** The shape in canonical form, and the place there of each node of the given one. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Form(PatternShape shape, ShapeCode code, int[] places) {}

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Leaf(ShapeCode code, int[] places) {}

    private final PatternShape shape;
    private final long[] root;
    private final Leaf first;
    private final List<int[]> symmetries = new ArrayList<>();
    private final Runnable checkLimits;

    /** {@code checkLimits} runs now and then, and may throw to end the work. */
    public CanonicalNumbering(PatternShape shape, Runnable checkLimits) {
        this.shape = shape;
        this.checkLimits = checkLimits;
        long[] colours = new long[shape.size()];
        for (int node = 0; node < colours.length; node++) {
            colours[node] = mix(shape.labels[node].id());
        }
        root = refined(colours);
        first = firstLeaf(root);
    }

    /**
     * A code of the shape that is cheap to compute. The same shape, built in another order, nearly always gets the same
     * code.
     */
    public ShapeCode likelyCode() {
        return first.code;
    }

    public Form form() {
        Leaf least = least(root, first);
        int[] places = least.places;
        Label[] labels = new Label[places.length];
        for (int node = 0; node < places.length; node++) {
            labels[places[node]] = shape.labels[node];
        }
        long[] edges = shape.sortedEdges(places);
        int[] from = new int[edges.length];
        int[] to = new int[edges.length];
        for (int edge = 0; edge < edges.length; edge++) {
            from[edge] = (int) (edges[edge] >> Integer.SIZE);
            to[edge] = (int) edges[edge];
        }
        int[] nodeOrbits = PatternShape.identity(places.length);
        int[] edgeOrbits = PatternShape.identity(edges.length);
        for (int[] symmetry : symmetries) {
            int[] images = new int[places.length];
            for (int node = 0; node < places.length; node++) {
                images[places[node]] = places[symmetry[node]];
                unite(nodeOrbits, places[node], places[symmetry[node]]);
            }
            for (int edge = 0; edge < edges.length; edge++) {
                unite(
                        edgeOrbits,
                        edge,
                        Arrays.binarySearch(edges, (long) images[from[edge]] << Integer.SIZE | images[to[edge]]));
            }
        }
        return new Form(new PatternShape(labels, from, to, nodeOrbits, edgeOrbits), least.code, places);
    }

    /** {@code leftmost} is the leaf that singling out the first node again and again leads to. */
    private Leaf least(long[] colours, Leaf leftmost) {
        int chosen = firstAlike(colours);
        if (chosen < 0) {
            return leftmost;
        }
        Leaf least = least(singledOut(colours, chosen), leftmost);
        int[] orbits = PatternShape.identity(colours.length);
        int known = 0;
        for (int node = chosen + 1; node < colours.length; node++) {
            known = colours[node] == colours[chosen] ? absorb(known, colours, orbits) : known;
            if (colours[node] == colours[chosen] && orbits[node] == node) {
                long[] next = singledOut(colours, node);
                Leaf leaf = firstLeaf(next);
                if (leaf.code.equals(leftmost.code)) {
                    symmetries.add(mapping(leftmost, leaf));
                    known = absorb(known, colours, orbits);
                }
                if (orbits[node] == node) {
                    Leaf other = least(next, leaf);
                    least = other.code.compareTo(least.code) < 0 ? other : least;
                }
            }
        }
        return least;
    }

    /** Joins the orbits by the symmetries from {@code known} on that keep the colours, and returns their number. */
    private int absorb(int known, long[] colours, int[] orbits) {
        for (int[] symmetry : symmetries.subList(known, symmetries.size())) {
            boolean keeps = true;
            for (int node = 0; node < colours.length; node++) {
                keeps &= colours[symmetry[node]] == colours[node];
            }
            for (int node = 0; keeps && node < colours.length; node++) {
                unite(orbits, node, symmetry[node]);
            }
        }
        return symmetries.size();
    }

    private static void unite(int[] orbits, int one, int other) {
        int kept = Math.min(orbits[one], orbits[other]);
        int gone = Math.max(orbits[one], orbits[other]);
        for (int i = gone; kept != gone && i < orbits.length; i++) {
            orbits[i] = orbits[i] == gone ? kept : orbits[i];
        }
    }

    private static int[] mapping(Leaf one, Leaf other) {
        int[] nodeAt = new int[one.places.length];
        for (int node = 0; node < nodeAt.length; node++) {
            nodeAt[other.places[node]] = node;
        }
        int[] images = new int[nodeAt.length];
        for (int node = 0; node < images.length; node++) {
            images[node] = nodeAt[one.places[node]];
        }
        return images;
    }

    private Leaf firstLeaf(long[] start) {
        long[] colours = start;
        for (int node = firstAlike(colours); node >= 0; node = firstAlike(colours)) {
            colours = singledOut(colours, node);
        }
        long[] sorted = sorted(colours);
        int[] places = new int[colours.length];
        for (int node = 0; node < places.length; node++) {
            places[node] = Arrays.binarySearch(sorted, colours[node]);
        }
        return new Leaf(new ShapeCode(shape, places), places);
    }

    /** The first node of the least colour that several have, or -1. */
    private static int firstAlike(long[] colours) {
        long[] sorted = sorted(colours);
        for (int i = 1; i < sorted.length; i++) {
            for (int node = 0; sorted[i] == sorted[i - 1]; node++) {
                if (colours[node] == sorted[i]) {
                    return node;
                }
            }
        }
        return -1;
    }

    private long[] singledOut(long[] colours, int node) {
        checkLimits.run();
        long[] changed = colours.clone();
        changed[node] = mix(~changed[node]);
        return refined(changed);
    }

    /** Mixes each node's colour with its neighbours' until that tells no more nodes apart. */
    private long[] refined(long[] start) {
        long[] colours = start;
        for (int distinct = distinct(colours); distinct < colours.length; ) {
            long[] next = new long[colours.length];
            for (int edge = 0; edge < shape.from.length; edge++) {
                next[shape.from[edge]] += mix(colours[shape.to[edge]] + 1);
                next[shape.to[edge]] += mix(colours[shape.from[edge]] + 2);
            }
            for (int node = 0; node < next.length; node++) {
                next[node] = mix(next[node] + colours[node]);
            }
            int now = distinct(next);
            if (now <= distinct) {
                break;
            }
            colours = next;
            distinct = now;
        }
        return colours;
    }

    private static int distinct(long[] colours) {
        long[] sorted = sorted(colours);
        int distinct = 1;
        for (int i = 1; i < sorted.length; i++) {
            distinct += sorted[i] == sorted[i - 1] ? 0 : 1;
        }
        return distinct;
    }

    private static long[] sorted(long[] colours) {
        long[] sorted = colours.clone();
        Arrays.sort(sorted);
        return sorted;
    }

    private static long mix(long value) {
        long mixed = (value + 0x632BE59BD9B4E019L) * 0x9E3779B97F4A7C15L;
        mixed = (mixed ^ mixed >>> 29) * 0xBF58476D1CE4E5B9L;
        return mixed ^ mixed >>> 32;
    }
}
