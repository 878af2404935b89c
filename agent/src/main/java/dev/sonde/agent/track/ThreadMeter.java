package dev.sonde.agent.track;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;

/** Reads a platform thread's CPU time and allocation. A thread that has ended reads as -1. */
final class ThreadMeter {
    private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    long cpuNanos(long threadId) {
        return threads.getThreadCpuTime(threadId);
    }

    long allocatedBytes(long threadId) {
        return threads.getThreadAllocatedBytes(threadId);
    }

    long[] threadIds() {
        return threads.getAllThreadIds();
    }
}
