package dev.sonde.http.traffic;

import dev.sonde.http.request.Request;
import java.io.IOException;
import java.net.ConnectException;
import java.net.http.HttpHeaders;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import org.eclipse.jetty.client.BytesRequestContent;
import org.eclipse.jetty.client.DuplexConnectionPool;
import org.eclipse.jetty.client.HttpClient;
import org.eclipse.jetty.client.HttpClientTransport;
import org.eclipse.jetty.client.ProxyAuthenticationProtocolHandler;
import org.eclipse.jetty.client.Response;
import org.eclipse.jetty.client.Result;
import org.eclipse.jetty.client.WWWAuthenticationProtocolHandler;
import org.eclipse.jetty.client.transport.HttpClientTransportOverHTTP;
import org.eclipse.jetty.http.HttpCookieStore;
import org.eclipse.jetty.http.HttpField;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http2.client.HTTP2Client;
import org.eclipse.jetty.http2.client.transport.HttpClientTransportOverHTTP2;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.eclipse.jetty.util.thread.ScheduledExecutorScheduler;
import org.jspecify.annotations.Nullable;

/**
 * Sends what the JDK's client cannot: HTTP/2 with prior knowledge, whose trailers gRPC needs, and a header's bytes beyond
 * ASCII. Redirects, cookies, logins and time-outs are the caller's, as they are with the JDK's.
 */
final class JettyClient {
    /** What the JDK's client accepts in an answer. Jetty's default of 8 KB would refuse a long URL. */
    private static final int MAX_HEAD_BYTES = 384 << 10;

    /** As many as a replay may have users. */
    private static final int MAX_CONNECTIONS = 1000;

    private static final String GRPC_STATUS = "grpc-status";

    private final HttpClient client;
    private final boolean http2;

    JettyClient(boolean http2, SSLContext certificates) {
        this.http2 = http2;
        HttpClientTransport transport =
                http2 ? new HttpClientTransportOverHTTP2(new HTTP2Client()) : new HttpClientTransportOverHTTP();
        // Users who shared a connection would share one event loop of the server, and each other's failures.
        transport.setConnectionPoolFactory(destination -> new DuplexConnectionPool(destination, MAX_CONNECTIONS));
        client = new HttpClient(transport);
        SslContextFactory.Client tls = new SslContextFactory.Client();
        tls.setSslContext(certificates);
        client.setSslContextFactory(tls);
        QueuedThreadPool threads = new QueuedThreadPool();
        threads.setName("sonde-http");
        threads.setDaemon(true);
        client.setExecutor(threads);
        client.setScheduler(new ScheduledExecutorScheduler("sonde-http-timer", true));
        client.setFollowRedirects(false);
        client.setHttpCookieStore(new HttpCookieStore.Empty());
        client.setDefaultRequestContentType(null);
        client.setIdleTimeout(0);
        client.setConnectTimeout(TimeUnit.DAYS.toMillis(1));
        client.setMaxConnectionsPerDestination(MAX_CONNECTIONS);
        client.setMaxRequestHeadersSize(MAX_HEAD_BYTES);
        client.setMaxResponseHeadersSize(MAX_HEAD_BYTES);
        LifeCycle.start(client);
        client.getContentDecoderFactories().clear();
        client.getProtocolHandlers().remove(WWWAuthenticationProtocolHandler.NAME);
        client.getProtocolHandlers().remove(ProxyAuthenticationProtocolHandler.NAME);
        ClientWarmUp.run(address -> start(new OutgoingRequest(address, Request.get("/"), List.of())));
    }

    /** Cancelling the future ends the exchange. */
    CompletableFuture<Transport.Received> start(OutgoingRequest outgoing) {
        Request source = outgoing.source();
        var request = client.newRequest(outgoing.uri()).method(source.method()).headers(fields -> {
            if (outgoing.headers().stream().anyMatch(header -> header.is("User-Agent"))) {
                fields.remove("User-Agent");
            }
            outgoing.headers().forEach(header -> fields.add(header.name(), header.value()));
            if (source.isGrpc()) {
                fields.add("TE", "trailers");
            }
        });
        if (source.body().size() > 0) {
            request.body(new BytesRequestContent((String) null, source.body().bytes()));
        }
        Receiver receiver = new Receiver(request);
        request.send(receiver);
        return receiver;
    }

    void close() {
        LifeCycle.stop(client);
    }

    private final class Receiver extends CompletableFuture<Transport.Received> implements Response.Listener {
        private final org.eclipse.jetty.client.Request request;
        private volatile @Nullable BodyCapture body;

        Receiver(org.eclipse.jetty.client.Request request) {
            this.request = request;
        }

        @Override
        public boolean cancel(boolean interrupt) {
            boolean cancelled = super.cancel(interrupt);
            if (cancelled) {
                var unused = request.abort(new CancellationException());
            }
            return cancelled;
        }

        @Override
        public void onHeaders(Response response) {
            Map<String, List<String>> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            for (HttpField field : response.getHeaders()) {
                headers.computeIfAbsent(field.getName(), name -> new ArrayList<>())
                        .add(Objects.requireNonNullElse(field.getValue(), ""));
            }
            body = new BodyCapture(response.getStatus(), HttpHeaders.of(headers, (name, value) -> true));
        }

        /** Jetty uses the buffer again. */
        @Override
        public void onContent(Response response, ByteBuffer content) {
            BodyCapture capture = Objects.requireNonNull(body);
            if (capture.hasRoom()) {
                capture.onNext(List.of(
                        ByteBuffer.allocate(content.remaining()).put(content).flip()));
            }
        }

        /** A whole answer counts, even if the server has not read all of the request. */
        @Override
        public void onSuccess(Response response) {
            BodyCapture capture = Objects.requireNonNull(body);
            capture.onComplete();
            // A gRPC call that fails at once has its status among the headers.
            HttpFields last = Objects.requireNonNullElse(response.getTrailers(), response.getHeaders());
            complete(new Transport.Received(capture, Objects.requireNonNullElse(last.get(GRPC_STATUS), "")));
        }

        @Override
        public void onComplete(Result result) {
            if (result.isFailed()) {
                completeExceptionally(printable(result.getFailure()));
            }
        }

        /** Jetty's own messages may quote the request, with its secrets. */
        private Throwable printable(Throwable failure) {
            if (failure instanceof ConnectException || failure instanceof SSLException) {
                return failure;
            }
            return new IOException("the exchange ended without a whole answer" + (http2 ? " in HTTP/2" : ""), failure);
        }
    }
}
