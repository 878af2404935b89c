package dev.sonde.mine.match;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** A pattern's instances in one graph. There is at least one. */
public final class GraphInstances {
    public final IndexedGraph host;

    /**
     * Instances one after another, each with the graph's node for each of the pattern's. These are all of them or, if it
     * is crowded, some that were found on the way.
     */
    public final int[] rows;

    /** If it is crowded, the nodes that each pattern node maps to. */
    private final BitSet @Nullable [] crowd;

    GraphInstances(IndexedGraph host, int[] rows, BitSet @Nullable [] crowd) {
        this.host = host;
        this.rows = rows;
        this.crowd = crowd;
    }

    public boolean isCrowded() {
        return crowd != null;
    }

    /** For each of the pattern's nodes, the nodes that it maps to. They must not be changed. */
    public BitSet[] images(int size) {
        if (crowd != null) {
            return crowd;
        }
        BitSet[] images = new BitSet[size];
        for (int node = 0; node < size; node++) {
            images[node] = new BitSet();
            for (int at = node; at < rows.length; at += size) {
                images[node].set(rows[at]);
            }
        }
        return images;
    }
}
