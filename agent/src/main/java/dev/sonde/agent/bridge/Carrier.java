package dev.sonde.agent.bridge;

import org.jspecify.annotations.Nullable;

/**
 * Thread identity without running host code. These bodies are approximations that compile anywhere; when the bridge is
 * installed they are replaced by ones that only {@code java.lang} may have.
 */
public final class Carrier {
    private Carrier() {}

    /** The platform thread that runs the caller, also when the caller is a virtual thread. */
    public static Thread current() {
        return Thread.currentThread();
    }

    /** The thread's id, read from its field: a subclass may override {@code getId}, and that method has probes. */
    public static long idOf(Thread thread) {
        return thread.getId();
    }

    /** A walker of a virtual thread's stack, for the carrier that is about to mount it. Null before JDK 24. */
    public static @Nullable StackWalker walkerOf(Thread thread) {
        return null;
    }
}
