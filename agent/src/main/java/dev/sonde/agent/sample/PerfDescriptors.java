package dev.sonde.agent.sample;

import dev.sonde.agent.resources.Descriptors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Says whether the sampler may use perf events, which hold one of the host's file descriptors for each thread. Its timers
 * hold none.
 */
final class PerfDescriptors {
    private long maxThreads = Long.MAX_VALUE;

    /** Call it before each start. */
    boolean allowPerfEvents() {
        long share = Descriptors.share();
        boolean allowed = threads() <= share / 2;
        maxThreads = allowed ? share : Long.MAX_VALUE;
        return allowed;
    }

    /** Whether the host has started so many threads since then that the sampler must start again without perf events. */
    boolean haveOutgrownTheirShare() {
        return threads() > maxThreads;
    }

    /** The kernel gives this folder one link for each thread, and the two that any folder has. */
    static int threads() {
        try {
            return (Integer) Files.getAttribute(Path.of("/proc/self/task"), "unix:nlink") - 2;
        } catch (IOException notLinux) {
            return 0;
        }
    }
}
