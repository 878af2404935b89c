package subjects.recorded;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.concurrent.locks.LockSupport;

/** Works in bursts far shorter than a tick of the kernel, as a request's thread does, and prints their CPU time in nanoseconds. */
public final class Burst {
    private static final long NANOS = 1_000_000_000;
    private static final long PAUSE_NANOS = 500_000;
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    static volatile double sink;

    private Burst() {}

    public static void main(String[] args) {
        System.out.println(bursts());
    }

    private static long bursts() {
        long start = THREADS.getCurrentThreadCpuTime();
        while (THREADS.getCurrentThreadCpuTime() - start < NANOS) {
            double sum = 0;
            for (int i = 0; i < 200_000; i++) {
                sum += 1.0 / (i + 1);
            }
            sink = sum;
            LockSupport.parkNanos(PAUSE_NANOS);
        }
        return THREADS.getCurrentThreadCpuTime() - start;
    }
}
