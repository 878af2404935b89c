package dev.sonde.wire;

/**
 * The stub of HotSpot's that copies the next frame of a virtual thread back to its carrier. async-profiler stops there,
 * so a sample whose outermost frame is this stub lacks its callers.
 */
public final class ReturnBarrier {
    private ReturnBarrier() {}

    /** By the names that it has in JDK 21 and in JDK 25. */
    public static boolean isNamed(String symbol) {
        return symbol.startsWith("Cont thaw return barrier") || symbol.startsWith("cont_returnBarrier");
    }
}
