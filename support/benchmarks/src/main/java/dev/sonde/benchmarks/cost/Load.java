package dev.sonde.benchmarks.cost;

import dev.sonde.examples.Loopback;
import dev.sonde.wire.Protocol;
import java.io.IOException;
import java.net.CookieManager;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sends a workload's requests, each client waiting for its answer. */
final class Load implements AutoCloseable {
    private static final Pattern TOKEN = Pattern.compile("name=\"_csrf\"[^>]*value=\"([^\"]+)\"");

    private final Workload workload;
    private final URI origin;
    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .cookieHandler(new CookieManager())
            .executor(Runnable::run)
            .build();
    private final ExecutorService clients;
    private final AtomicLong sent = new AtomicLong();

    Load(Workload workload, int port) throws IOException, InterruptedException {
        this.workload = workload;
        this.origin = Loopback.origin(port);
        if (workload == Workload.SHOP) {
            Matcher token = TOKEN.matcher(send(request("/login"), 200));
            if (!token.find()) {
                throw new IOException("The shop's login page has no token.");
            }
            send(
                    request("/login")
                            .header("Content-Type", "application/x-www-form-urlencoded")
                            .POST(HttpRequest.BodyPublishers.ofString(
                                    "username=alice&password=open-sesame&_csrf=" + token.group(1))),
                    302);
        }
        clients = Executors.newFixedThreadPool(workload.clients);
    }

    void send(int requests) throws InterruptedException, ExecutionException {
        Callable<Void> share = () -> {
            for (int i = 0; i < requests / workload.clients; i++) {
                sendOne();
            }
            return null;
        };
        for (Future<Void> done : clients.invokeAll(Collections.nCopies(workload.clients, share))) {
            done.get();
        }
    }

    void sendOne() throws IOException, InterruptedException {
        long number = sent.incrementAndGet();
        List<String> paths = workload.paths();
        send(numbered(paths.get((int) (number % paths.size())), number), 200);
    }

    /** Requests that do no work. */
    void sendEmpty(int requests) throws IOException, InterruptedException {
        for (int i = 0; i < requests; i++) {
            send(numbered("/nothing", sent.incrementAndGet()), 200);
        }
    }

    /** Every side gets the header by which a search numbers its requests. */
    private HttpRequest.Builder numbered(String path, long number) {
        return request(path).header(Protocol.REQUEST_HEADER, Long.toString(number));
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(origin + path)).timeout(Duration.ofMinutes(1));
    }

    private String send(HttpRequest.Builder request, int status) throws IOException, InterruptedException {
        HttpResponse<String> response = client.send(request.build(), HttpResponse.BodyHandlers.ofString());
        if (response.statusCode() != status) {
            throw new IOException(response.uri() + " answered " + response.statusCode() + ".");
        }
        return response.body();
    }

    @Override
    public void close() {
        clients.shutdownNow();
    }
}
