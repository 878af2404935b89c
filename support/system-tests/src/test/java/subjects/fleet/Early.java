package subjects.fleet;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;

/** Works for the first moments of its life, and prints the CPU time of that work in nanoseconds. */
public final class Early {
    private static final long NANOS = 300_000_000;
    static volatile double sink;

    private Early() {}

    public static void main(String[] args) throws IOException {
        System.out.println(work());
    }

    private static long work() throws IOException {
        long start = cpuNanos();
        while (cpuNanos() - start < NANOS) {
            double sum = 0;
            for (int i = 0; i < 400_000; i++) {
                sum += 1.0 / (i + 1);
            }
            sink = sum;
        }
        return cpuNanos() - start;
    }

    /** Loading JMX would take as long as a sampler takes to start. */
    private static long cpuNanos() throws IOException {
        try (InputStream in = new FileInputStream("/proc/thread-self/schedstat")) {
            return Long.parseLong(new String(in.readAllBytes(), StandardCharsets.US_ASCII).split(" ", 2)[0]);
        }
    }
}
