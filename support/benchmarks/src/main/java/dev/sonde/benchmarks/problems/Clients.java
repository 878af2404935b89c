package dev.sonde.benchmarks.problems;

import dev.sonde.examples.Loopback;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.net.URLConnection;
import java.time.Duration;
import java.util.LongSummaryStatistics;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** Sends a subject's load until it is closed, and times each request. */
final class Clients implements AutoCloseable {
    private static final int TIMEOUT_MILLIS = 60_000;

    private record Timed(long startNanos, long nanos) {}

    private record Failed(long atNanos, IOException cause) {}

    private final Subject subject;
    private final String route;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final AtomicInteger sent = new AtomicInteger();
    private final Queue<Timed> answered = new ConcurrentLinkedQueue<>();
    private final Queue<Failed> failed = new ConcurrentLinkedQueue<>();

    Clients(Subject subject, int port) {
        // By default only five idle connections are kept, and further clients would connect anew.
        System.setProperty("http.maxConnections", "100");
        this.subject = subject;
        this.route = Loopback.origin(port) + subject.path() + "/";
    }

    void start() {
        for (int i = 0; i < subject.clients(); i++) {
            threads.execute(this::send);
        }
    }

    /** The latencies of the requests that began in a period. It throws if a request failed before the period's end. */
    LongSummaryStatistics latencyNanos(long fromNanos, Duration length) throws IOException {
        for (Failed one : failed) {
            if (one.atNanos - fromNanos < length.toNanos()) {
                throw new IOException("A request to " + subject.name() + " failed.", one.cause);
            }
        }
        return answered.stream()
                .filter(one -> one.startNanos - fromNanos >= 0 && one.startNanos - fromNanos < length.toNanos())
                .mapToLong(Timed::nanos)
                .summaryStatistics();
    }

    private void send() {
        try {
            while (!threads.isShutdown()) {
                URLConnection request =
                        URI.create(route + sent.incrementAndGet()).toURL().openConnection(Proxy.NO_PROXY);
                request.setReadTimeout(TIMEOUT_MILLIS);
                long start = System.nanoTime();
                try (InputStream body = request.getInputStream()) {
                    body.readAllBytes();
                }
                answered.add(new Timed(start, System.nanoTime() - start));
                Thread.sleep(subject.pauseMillis());
            }
        } catch (IOException e) {
            failed.add(new Failed(System.nanoTime(), e));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
