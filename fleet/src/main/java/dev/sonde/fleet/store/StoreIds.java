package dev.sonde.fleet.store;

import java.util.HexFormat;

/** The 63-bit hashes under which uploads, stacks and slices are stored. */
public final class StoreIds {
    private StoreIds() {}

    public static long mix(long state, long word) {
        long mixed = (state * 0x9E3779B97F4A7C15L + 1) ^ word;
        mixed = (mixed ^ mixed >>> 30) * 0xBF58476D1CE4E5B9L;
        mixed = (mixed ^ mixed >>> 27) * 0x94D049BB133111EBL;
        return (mixed ^ mixed >>> 31) & Long.MAX_VALUE;
    }

    /** How a use case is stored whose name is a method's hash. */
    public static String useCase(long method) {
        return "#" + HexFormat.of().toHexDigits(method);
    }
}
