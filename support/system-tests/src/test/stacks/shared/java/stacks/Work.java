package stacks;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * The application that every stack serves, on the loopback port in the property {@code port}. The route "ping" answers
 * at once, "cheap" waits, and "dear" waits as long and then computes.
 */
public final class Work {
    public static final String HOST = "127.0.0.1";

    /** A tenth of this is far above what a client and loopback add to a request. */
    public static final long WAIT_MILLIS = 60;

    private static final long DEAR_NANOS = TimeUnit.MILLISECONDS.toNanos(2 * WAIT_MILLIS);

    /** A round of the dear loop takes a tenth of this unless its thread loses its processor. */
    private static final long LONGEST_ROUND_NANOS = 300_000;

    private static final ScheduledExecutorService TIMER = Executors.newSingleThreadScheduledExecutor();
    private static final ExecutorService POOL = Executors.newFixedThreadPool(4);

    private static volatile double sink;

    private Work() {}

    public static int port() {
        return Integer.getInteger("port");
    }

    public static String cheap() {
        return "cheap";
    }

    /** Time without a processor does not count, so a busy machine yields as many samples as an idle one. */
    public static String dear() {
        double sum = 0;
        for (long spent = 0; spent < DEAR_NANOS; ) {
            long start = System.nanoTime();
            for (int i = 1; i < 20_000; i++) {
                sum += 1.0 / i;
            }
            spent += Math.min(System.nanoTime() - start, LONGEST_ROUND_NANOS);
        }
        sink = sum;
        return "dear";
    }

    /** Waits by holding the thread. */
    public static void pause() {
        try {
            Thread.sleep(WAIT_MILLIS);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Answers a route on this thread. */
    public static String now(String path) {
        if (path.equals("/ping")) {
            return "ping";
        }
        pause();
        return path.equals("/dear") ? dear() : cheap();
    }

    /** Answers a route without holding this thread: a timer waits, and then a pool computes. */
    public static CompletableFuture<String> later(String path) {
        if (path.equals("/ping")) {
            return CompletableFuture.completedFuture("ping");
        }
        CompletableFuture<Void> waited = new CompletableFuture<>();
        TIMER.schedule(() -> waited.complete(null), WAIT_MILLIS, TimeUnit.MILLISECONDS);
        return waited.thenApplyAsync(nothing -> path.equals("/dear") ? dear() : cheap(), POOL);
    }
}
