package subjects.fleet;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;

/** Works between floods of empty executions, and prints the CPU time of that work in nanoseconds. */
public final class Flood {
    private static final long NANOS = 3_000_000_000L;
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    static volatile double sink;

    private Flood() {}

    public static void main(String[] args) {
        long worked = 0;
        while (worked < NANOS) {
            for (int i = 0; i < 200; i++) {
                empty();
            }
            worked += work();
        }
        System.out.println(worked);
    }

    private static void empty() {}

    private static long work() {
        long start = THREADS.getCurrentThreadCpuTime();
        double sum = 0;
        for (int i = 0; i < 400_000; i++) {
            sum += 1.0 / (i + 1);
        }
        sink = sum;
        return THREADS.getCurrentThreadCpuTime() - start;
    }
}
