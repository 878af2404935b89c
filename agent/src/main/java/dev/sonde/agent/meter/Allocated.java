package dev.sonde.agent.meter;

import com.sun.management.ThreadMXBean;

/** The bytes that all threads have allocated on the heap, those that have ended too. */
public final class Allocated {
    private Allocated() {}

    /** NaN before JDK 17.0.9, and if the host has turned the count off. */
    public static double ever() {
        try {
            long bytes = (Long)
                    ThreadMXBean.class.getMethod("getTotalThreadAllocatedBytes").invoke(JavaThreads.BEAN);
            return bytes < 0 ? Double.NaN : (double) bytes;
        } catch (ReflectiveOperationException older) {
            return Double.NaN;
        }
    }
}
