package dev.sonde.agent.meter;

import dev.sonde.wire.meter.KernelFile;
import java.io.IOException;
import java.nio.file.Path;

/** What perf_event_open can count, with the numbers of linux/perf_event.h. */
enum PerfEvent {
    CYCLES("hardware.cycles", 0, 0),
    INSTRUCTIONS("hardware.instructions", 0, 1),
    CACHE_MISSES("hardware.cache.misses", 0, 3),
    BRANCH_MISSES("hardware.branch.misses", 0, 5),
    TASK_CLOCK("os.perf.clock", 1, 1),
    PAGE_FAULTS("os.perf.faults", 1, 2),
    SYSCALLS("os.syscalls", 2, -1);

    static final int HARDWARE = 0;
    static final int TRACEPOINT = 2;

    final String metric;
    final int type;
    private final long config;

    PerfEvent(String metric, int type, long config) {
        this.metric = metric;
        this.type = type;
        this.config = config;
    }

    long config() throws IOException {
        if (type != TRACEPOINT) {
            return config;
        }
        try {
            Path id = Path.of("/sys/kernel/tracing/events/raw_syscalls/sys_enter/id");
            return (long) new KernelFile(id, false).read().numberAt(0, 0);
        } catch (IOException e) {
            throw new IOException("it needs root, and tracefs mounted at /sys/kernel/tracing", e);
        }
    }
}
