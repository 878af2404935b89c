package subjects.recorded;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;

/** Uses a known amount of CPU time below a deep stack. */
public final class Burner {
    public static final long NANOS = 1_000_000_000;
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    static volatile double sink;

    private Burner() {}

    /** Takes the depth of the stack. */
    public static void main(String[] args) {
        steady(Integer.parseInt(args[0]));
    }

    private static void steady(int depth) {
        long end = THREADS.getCurrentThreadCpuTime() + NANOS;
        while (THREADS.getCurrentThreadCpuTime() < end) {
            descend(depth);
        }
    }

    private static void descend(int depth) {
        if (depth > 0) {
            descend(depth - 1);
            return;
        }
        double sum = 0;
        for (int i = 0; i < 400_000; i++) {
            // No call here: the sampler loses the callers of a sample between interpreted and compiled code.
            sum += 1.0 / (i + 1);
        }
        sink = sum;
    }
}
