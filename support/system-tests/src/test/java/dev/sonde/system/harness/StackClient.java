package dev.sonde.system.harness;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpVersion;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * A client that adds little to what it times: one event loop starts the clock, writes, reads and stops it. Concurrent
 * requests have a connection each in HTTP/1.1, and share one in HTTP/2.
 */
public final class StackClient implements AutoCloseable {
    /** A gRPC message begins with a flag and its length. */
    private static final int GRPC_PREFIX_BYTES = 5;

    public enum Protocol {
        HTTP_1,
        /** Without TLS and without an upgrade. */
        HTTP_2,
        GRPC
    }

    public record Reply(int status, String text, double millis) {}

    private final Vertx vertx = Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1));
    private final Protocol protocol;
    private final int port;
    private final HttpClient client;

    public StackClient(Protocol protocol, int port) {
        this.protocol = protocol;
        this.port = port;
        client = vertx.createHttpClient(new HttpClientOptions()
                .setProtocolVersion(protocol == Protocol.HTTP_1 ? HttpVersion.HTTP_1_1 : HttpVersion.HTTP_2)
                .setHttp2ClearTextUpgrade(false));
    }

    /** Sends a request, and waits for its answer. Any number of threads may call it. */
    public Reply call(String path) {
        HttpMethod method = protocol == Protocol.GRPC ? HttpMethod.POST : HttpMethod.GET;
        CompletableFuture<Reply> reply = new CompletableFuture<>();
        vertx.runOnContext(nothing -> client.request(method, port, "127.0.0.1", path)
                .compose(this::exchange)
                .onComplete(reply::complete, reply::completeExceptionally));
        return reply.orTimeout(1, TimeUnit.MINUTES).join();
    }

    private Future<Reply> exchange(HttpClientRequest request) {
        boolean grpc = protocol == Protocol.GRPC;
        long start = System.nanoTime();
        return (grpc
                        ? request.putHeader("content-type", "application/grpc")
                                .putHeader("te", "trailers")
                                .send(Buffer.buffer(new byte[GRPC_PREFIX_BYTES]))
                        : request.send())
                .compose(response -> response.body().map(body -> {
                    double millis = (System.nanoTime() - start) / 1e6;
                    String text = body.getString(grpc ? GRPC_PREFIX_BYTES : 0, body.length());
                    return new Reply(response.statusCode(), text, millis);
                }));
    }

    @Override
    public void close() {
        vertx.close().await();
    }
}
