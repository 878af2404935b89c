package dev.sonde.http.traffic;

import dev.sonde.http.request.Body;
import dev.sonde.http.session.HttpAnswer;
import dev.sonde.http.traffic.Exchange.Outcome;
import java.net.ConnectException;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodySubscribers;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Flow;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** One round trip over the shared connections: paced, counted and timed. */
final class Transport {
    /** {@code setCookies} have one character for each byte, since a cookie goes back as it came. */
    record Reply(Exchange exchange, HttpAnswer answer, List<String> setCookies) {}

    /** A whole response. {@code grpcStatus} is the value of that trailer or header, or empty. */
    record Received(BodyCapture body, String grpcStatus) {}

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .followRedirects(HttpClient.Redirect.NEVER)
            .build();
    private final Map<Boolean, JettyClient> jettyByHttp2 = new ConcurrentHashMap<>();
    private final RateLimiter rateLimiter;
    private final AtomicLong sent = new AtomicLong();
    private final AtomicLong throttled = new AtomicLong();

    Transport(RateLimiter rateLimiter) {
        this.rateLimiter = rateLimiter;
        ClientWarmUp.run(address -> startWithJdk(HttpRequest.newBuilder(address)
                .method("GET", new CountingPublisher(Body.EMPTY))
                .build()));
    }

    Reply send(OutgoingRequest request, long timeoutNanos) throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        CountingPublisher publisher = new CountingPublisher(request.source().body());
        Supplier<CompletableFuture<Received>> sending = prepare(request, publisher);
        rateLimiter.await();
        long start = System.nanoTime();
        CompletableFuture<Received> pending = sending.get();
        try {
            // HttpRequest.timeout would stop counting at the headers, and never end an endless body.
            Received received = pending.get(timeoutNanos, TimeUnit.NANOSECONDS);
            BodyCapture body = received.body();
            HttpAnswer answer = body.answer();
            String failure = "";
            if (request.source().isGrpc() && answer.status() == 200) {
                GrpcStatus status = GrpcStatus.of(received.grpcStatus());
                answer = answer.withStatus(status.httpStatus);
                failure = status == GrpcStatus.OK ? "" : "gRPC status " + status;
            }
            adjustRate(answer.status(), body.headers());
            return new Reply(
                    new Exchange(
                            Outcome.ANSWERED, answer.status(), body.endNanos() - start, failure, publisher.attempts()),
                    answer,
                    body.headers().allValues("Set-Cookie"));
        } catch (TimeoutException e) {
            return unanswered(Outcome.TIMED_OUT, "no complete answer within the timeout", start, publisher);
        } catch (ExecutionException e) {
            return unanswered(Outcome.FAILED, describe(e), start, publisher);
        } finally {
            pending.cancel(true);
            sent.addAndGet(publisher.attempts());
        }
    }

    /** Does all that can be done before the clock starts. */
    private Supplier<CompletableFuture<Received>> prepare(OutgoingRequest request, CountingPublisher publisher) {
        boolean http2 = request.source().http2();
        if (http2 || request.headers().stream().anyMatch(header -> header.is("Cookie") && !header.isAscii())) {
            JettyClient jetty = jettyByHttp2.computeIfAbsent(http2, key -> new JettyClient(key, http.sslContext()));
            return () -> jetty.start(request);
        }
        HttpRequest.Builder head = HttpRequest.newBuilder(request.uri());
        request.headers().forEach(header -> head.header(header.name(), header.value()));
        HttpRequest built = head.method(request.source().method(), publisher).build();
        return () -> startWithJdk(built);
    }

    /** Cancelling a future that is derived from the JDK client's ends the exchange. */
    private CompletableFuture<Received> startWithJdk(HttpRequest request) {
        return http.sendAsync(
                        request,
                        info -> BodySubscribers.fromSubscriber(
                                new BodyCapture(info.statusCode(), info.headers()), capture -> capture))
                .thenApply(response -> new Received(response.body(), ""));
    }

    long nanosUntilTurn() {
        return rateLimiter.nanosUntilTurn();
    }

    long sent() {
        return sent.get();
    }

    long throttled() {
        return throttled.get();
    }

    /** JDK 17 has no way to close a client: there its daemon threads end once it is unreachable. */
    void close() {
        jettyByHttp2.values().forEach(JettyClient::close);
        try {
            HttpClient.class.getMethod("shutdownNow").invoke(http);
        } catch (ReflectiveOperationException expectedBefore21) {
            // Nothing to release by hand.
        }
    }

    private void adjustRate(int status, HttpHeaders headers) {
        if (status == 429) {
            throttled.incrementAndGet();
            rateLimiter.tooManyRequests(
                    RateLimiter.retryAfter(headers.firstValue("Retry-After").orElse(""), Instant.now()));
        } else {
            rateLimiter.accepted();
        }
    }

    private static Reply unanswered(Outcome outcome, String why, long start, CountingPublisher body) {
        return new Reply(
                new Exchange(outcome, 0, System.nanoTime() - start, why, body.attempts()),
                HttpAnswer.none(),
                List.of());
    }

    private static String describe(ExecutionException failure) {
        Throwable cause = failure.getCause() == null ? failure : failure.getCause();
        if (cause instanceof ConnectException) {
            return "could not connect";
        }
        String message = cause.getMessage() == null ? cause.getClass().getSimpleName() : cause.getMessage();
        return message.contains("received no bytes")
                ? "the server closed the connection without an answer"
                : message.replaceAll("\\p{Cc}", " ");
    }

    /**
     * The JDK silently repeats a GET or HEAD whose connection closes before any answer. It asks for the body's length
     * each time that it writes a request's head, which is the only sign of that.
     */
    private static final class CountingPublisher implements BodyPublisher {
        private final BodyPublisher bytes;
        private final AtomicInteger attempts = new AtomicInteger();

        CountingPublisher(Body body) {
            bytes = body.size() == 0 ? BodyPublishers.noBody() : BodyPublishers.ofByteArray(body.bytes());
        }

        /** At least one, so that a budget of requests also runs out against a dead server. */
        int attempts() {
            return Math.max(1, attempts.get());
        }

        @Override
        public long contentLength() {
            attempts.incrementAndGet();
            return bytes.contentLength();
        }

        @Override
        public void subscribe(Flow.Subscriber<? super ByteBuffer> subscriber) {
            bytes.subscribe(subscriber);
        }
    }
}
