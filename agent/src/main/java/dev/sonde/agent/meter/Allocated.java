package dev.sonde.agent.meter;

import com.sun.management.ThreadMXBean;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/** The bytes that all threads have allocated on the heap, those that have ended too. */
public final class Allocated {
    /** Null before JDK 17.0.9. */
    private static final @Nullable Method TOTAL = find();

    private Allocated() {}

    private static @Nullable Method find() {
        try {
            return ThreadMXBean.class.getMethod("getTotalThreadAllocatedBytes");
        } catch (NoSuchMethodException older) {
            return null;
        }
    }

    /** NaN if the JVM has no such count, or the host has turned it off. */
    public static double ever() {
        try {
            long bytes = TOTAL == null ? -1 : (Long) TOTAL.invoke(JavaThreads.BEAN);
            return bytes < 0 ? Double.NaN : (double) bytes;
        } catch (ReflectiveOperationException unsupported) {
            return Double.NaN;
        }
    }
}
