package dev.sonde.mine.match;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** A pattern's instances in one graph. There is at least one. */
public final class GraphInstances {
    public final IndexedGraph host;

    /**
     * Instances one after another, each with the graph's node for each of the pattern's. These are all of them or, if
     * there are too many to list, some that were found on the way.
     */
    public final int[] rows;

    /** If the instances are too many to list, the nodes that each pattern node maps to; otherwise null. */
    private final BitSet @Nullable [] unlistedImages;

    GraphInstances(IndexedGraph host, int[] rows, BitSet @Nullable [] unlistedImages) {
        this.host = host;
        this.rows = rows;
        this.unlistedImages = unlistedImages;
    }

    public boolean isUnlisted() {
        return unlistedImages != null;
    }

    /** For each of the pattern's nodes, the nodes that it maps to. They must not be changed. */
    public BitSet[] images(int size) {
        if (unlistedImages != null) {
            return unlistedImages;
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
