package dev.sonde.mine.match;

import java.util.Arrays;

/** A shape under one numbering of its nodes: its size, labels and sorted edges. Equal codes mean the same pattern. */
public final class ShapeCode implements Comparable<ShapeCode> {
    private final int[] words;

    ShapeCode(PatternShape shape, int[] places) {
        words = new int[2 + shape.size() + 2 * shape.edges()];
        words[0] = shape.edges();
        words[1] = shape.size();
        for (int node = 0; node < places.length; node++) {
            words[2 + places[node]] = shape.labels[node].id();
        }
        int at = 2 + shape.size();
        for (long edge : shape.sortedEdges(places)) {
            words[at++] = (int) (edge >> Integer.SIZE);
            words[at++] = (int) edge;
        }
    }

    public static ShapeCode of(PatternShape shape) {
        return new ShapeCode(shape, PatternShape.identity(shape.size()));
    }

    @Override
    public int compareTo(ShapeCode other) {
        return Arrays.compare(words, other.words);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof ShapeCode code && Arrays.equals(words, code.words);
    }

    @Override
    public int hashCode() {
        // Small numbers under the usual factor of 31 collide.
        long hash = 0;
        for (int word : words) {
            hash = (hash + word) * 0x9E3779B97F4A7C15L;
        }
        return Long.hashCode(hash);
    }
}
