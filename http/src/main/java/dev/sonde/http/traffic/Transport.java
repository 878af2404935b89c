package dev.sonde.http.traffic;

import dev.sonde.http.request.Body;
import dev.sonde.http.session.HttpAnswer;
import dev.sonde.http.traffic.Exchange.Outcome;
import java.net.ConnectException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodySubscribers;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Flow;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** One round trip over the shared connections: paced, counted and timed. */
final class Transport {
    record Reply(Exchange exchange, HttpAnswer answer) {}

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .followRedirects(HttpClient.Redirect.NEVER)
            .build();
    private final RateLimiter rateLimiter;
    private final AtomicLong sent = new AtomicLong();
    private final AtomicLong throttled = new AtomicLong();

    Transport(RateLimiter rateLimiter) {
        this.rateLimiter = rateLimiter;
        ClientWarmUp.run(address -> start(HttpRequest.newBuilder(address)
                .method("GET", new CountingPublisher(Body.EMPTY))
                .build()));
    }

    Reply send(HttpRequest.Builder head, String method, Body body, long timeoutNanos) throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        CountingPublisher publisher = new CountingPublisher(body);
        HttpRequest request = head.method(method, publisher).build();
        rateLimiter.await();
        long start = System.nanoTime();
        CompletableFuture<HttpResponse<BodyCapture>> pending = start(request);
        try {
            // HttpRequest.timeout would stop counting at the headers, and never end an endless body.
            HttpResponse<BodyCapture> response = pending.get(timeoutNanos, TimeUnit.NANOSECONDS);
            adjustRate(response);
            return new Reply(
                    new Exchange(
                            Outcome.ANSWERED,
                            response.statusCode(),
                            response.body().endNanos() - start,
                            "",
                            publisher.attempts()),
                    response.body().answer());
        } catch (TimeoutException e) {
            return unanswered(Outcome.TIMED_OUT, "no complete answer within the timeout", start, publisher);
        } catch (ExecutionException e) {
            return unanswered(Outcome.FAILED, describe(e), start, publisher);
        } finally {
            pending.cancel(true);
            sent.addAndGet(publisher.attempts());
        }
    }

    private CompletableFuture<HttpResponse<BodyCapture>> start(HttpRequest request) {
        return http.sendAsync(
                request, info -> BodySubscribers.fromSubscriber(new BodyCapture(info), capture -> capture));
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
        try {
            HttpClient.class.getMethod("shutdownNow").invoke(http);
        } catch (ReflectiveOperationException expectedBefore21) {
            // Nothing to release by hand.
        }
    }

    private void adjustRate(HttpResponse<?> response) {
        if (response.statusCode() == 429) {
            throttled.incrementAndGet();
            rateLimiter.tooManyRequests(RateLimiter.retryAfter(
                    response.headers().firstValue("Retry-After").orElse(""), Instant.now()));
        } else {
            rateLimiter.accepted();
        }
    }

    private static Reply unanswered(Outcome outcome, String why, long start, CountingPublisher body) {
        return new Reply(new Exchange(outcome, 0, System.nanoTime() - start, why, body.attempts()), HttpAnswer.none());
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
