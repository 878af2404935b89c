package dev.sonde.benchmarks.cost;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sonde.examples.Loopback;
import dev.sonde.wire.Protocol;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.Recorder;

/**
 * Sends a workload's requests, each client waiting for its answer. It uses the JDK's blocking client, which leaves more
 * of the machine to the hosts than the newer one does.
 */
final class Load implements AutoCloseable {
    private static final Pattern TOKEN = Pattern.compile("name=\"_csrf\"[^>]*value=\"([^\"]+)\"");
    private static final int TIMEOUT_MILLIS = 60_000;

    private final Workload workload;
    private final URI origin;
    private final ExecutorService clients;
    private final AtomicLong sent = new AtomicLong();
    private final Recorder latencyNanos = new Recorder(3);
    private volatile String cookie = "";

    Load(Workload workload, int port) throws IOException {
        this.workload = workload;
        this.origin = Loopback.origin(port);
        if (workload == Workload.SHOP) {
            logIn();
        }
        clients = Executors.newFixedThreadPool(workload.clients);
    }

    private void logIn() throws IOException {
        Matcher token = TOKEN.matcher(new String(answer(open("/login", sent.incrementAndGet()), 200), UTF_8));
        if (!token.find()) {
            throw new IOException("The shop's login page has no token.");
        }
        HttpURLConnection form = open("/login", sent.incrementAndGet());
        form.setDoOutput(true);
        form.getOutputStream().write(("username=alice&password=open-sesame&_csrf=" + token.group(1)).getBytes(UTF_8));
        answer(form, 302);
    }

    void send(int requests) throws InterruptedException, ExecutionException {
        List<String> paths = workload.paths();
        together(requests, () -> {
            long number = sent.incrementAndGet();
            long start = System.nanoTime();
            byte[] body = answer(open(paths.get((int) (number % paths.size())), number), 200);
            latencyNanos.recordValue(System.nanoTime() - start);
            return body;
        });
    }

    /** Requests that do no work, and whose latency is not kept. */
    void sendEmpty(int requests) throws InterruptedException, ExecutionException {
        together(requests, () -> answer(open("/nothing", sent.incrementAndGet()), 200));
    }

    /** All requests so far, of any kind. */
    long sent() {
        return sent.get();
    }

    /** The latencies since the last call. */
    Histogram takeLatencyNanos() {
        return latencyNanos.getIntervalHistogram();
    }

    private void together(int requests, Callable<byte[]> request) throws InterruptedException, ExecutionException {
        AtomicInteger left = new AtomicInteger(requests);
        Callable<Void> client = () -> {
            while (left.getAndDecrement() > 0) {
                request.call();
            }
            return null;
        };
        for (Future<Void> done : clients.invokeAll(Collections.nCopies(workload.clients, client))) {
            done.get();
        }
    }

    /** Every side gets the header by which a search numbers its requests. */
    private HttpURLConnection open(String path, long number) throws IOException {
        HttpURLConnection request =
                (HttpURLConnection) URI.create(origin + path).toURL().openConnection(Proxy.NO_PROXY);
        request.setInstanceFollowRedirects(false);
        request.setReadTimeout(TIMEOUT_MILLIS);
        request.setRequestProperty("Accept", "*/*");
        request.setRequestProperty(Protocol.REQUEST_HEADER, Long.toString(number));
        if (!cookie.isEmpty()) {
            request.setRequestProperty("Cookie", cookie);
        }
        return request;
    }

    private byte[] answer(HttpURLConnection request, int status) throws IOException {
        if (request.getResponseCode() != status) {
            throw new IOException(request.getURL() + " answered " + request.getResponseCode() + ".");
        }
        String session = request.getHeaderField("Set-Cookie");
        if (session != null) {
            cookie = session.split(";", 2)[0];
        }
        try (InputStream body = request.getInputStream()) {
            return body.readAllBytes();
        }
    }

    @Override
    public void close() {
        clients.shutdownNow();
    }
}
