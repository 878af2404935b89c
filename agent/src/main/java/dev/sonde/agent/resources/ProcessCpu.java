package dev.sonde.agent.resources;

import java.time.Duration;

/** The CPU time of the whole process, read without JMX, which the host may not have configured yet. */
public final class ProcessCpu {
    private ProcessCpu() {}

    /** 0 if it cannot be read, as when the host has no file descriptor to spare. */
    public static long nanos() {
        return ProcessHandle.current()
                .info()
                .totalCpuDuration()
                .orElse(Duration.ZERO)
                .toNanos();
    }
}
