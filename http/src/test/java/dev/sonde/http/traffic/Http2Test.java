package dev.sonde.http.traffic;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.http.request.Body;
import dev.sonde.http.request.Header;
import dev.sonde.http.request.Request;
import dev.sonde.http.traffic.Exchange.Outcome;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Phaser;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.UriCompliance;
import org.eclipse.jetty.http2.server.HTTP2CServerConnectionFactory;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.Callback;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Against a server that speaks nothing but HTTP/2 with prior knowledge. */
@Timeout(60)
class Http2Test {
    private static final Body MESSAGE = new Body("\0\0\0\0\3\10\377\1");

    private record Seen(String line, HttpFields headers, String body) {}

    private final List<Seen> seen = new CopyOnWriteArrayList<>();
    private final CountDownLatch hungUp = new CountDownLatch(1);
    private final Phaser meeting = new Phaser(2);
    private final Set<Integer> meetingPorts = ConcurrentHashMap.newKeySet();
    private final Server server = new Server();
    private final String url;
    private final TrafficClient client;

    Http2Test() throws Exception {
        HttpConfiguration lenient = new HttpConfiguration();
        lenient.setRequestHeaderSize(200_000);
        lenient.setUriCompliance(UriCompliance.UNSAFE);
        ServerConnector connector = new ServerConnector(server, new HTTP2CServerConnectionFactory(lenient));
        connector.setHost("127.0.0.1");
        server.addConnector(connector);
        server.setHandler(new Routes());
        server.start();
        url = "http://127.0.0.1:" + connector.getLocalPort();
        client = client(url, Duration.ofSeconds(30));
    }

    private final class Routes extends Handler.Abstract {
        @Override
        public boolean handle(org.eclipse.jetty.server.Request request, Response response, Callback done)
                throws IOException {
            seen.add(new Seen(
                    request.getMethod() + " " + request.getHttpURI().getPathQuery(),
                    request.getHeaders().asImmutable(),
                    Content.Source.asString(request, ISO_8859_1)));
            HttpFields.Mutable headers = response.getHeaders();
            switch (request.getHttpURI().getPath()) {
                case "/go" -> {
                    response.setStatus(302);
                    headers.add("Location", "/end").add("Set-Cookie", "city=Köln");
                }
                case "/away" -> {
                    response.setStatus(302);
                    headers.add("Location", "http://127.0.0.1:1/");
                }
                case "/meet" -> {
                    meetingPorts.add(org.eclipse.jetty.server.Request.getRemotePort(request));
                    meeting.arriveAndAwaitAdvance();
                }
                case "/locked" -> response.setStatus(401);
                case "/endless" -> {
                    try {
                        while (true) {
                            Content.Sink.write(response, false, ByteBuffer.allocate(8192));
                        }
                    } catch (IOException reset) {
                        hungUp.countDown();
                        throw reset;
                    }
                }
                case "/a.B/Fine" ->
                    response.setTrailersSupplier(() -> HttpFields.build().add("grpc-status", "0"));
                case "/a.B/Late" ->
                    response.setTrailersSupplier(() -> HttpFields.build().add("grpc-status", "13"));
                case "/a.B/Denied" -> headers.add("grpc-status", "7");
                default -> {}
            }
            response.write(true, ByteBuffer.wrap(MESSAGE.bytes()), done);
            return true;
        }
    }

    private static TrafficClient client(String url, Duration timeout) {
        return new TrafficClient(Policy.of(url).allowingWrites(), timeout, TrafficClient.UNLIMITED_RATE, Map.of());
    }

    private static Request get(String path) {
        return Request.get(path).withHttp2(true);
    }

    private static Request call(String method) {
        return new Request("POST", "/a.B/" + method, List.of(new Header("content-type", "application/grpc")), MESSAGE);
    }

    private Exchange send(Request request) throws InterruptedException {
        return client.newUser().send(request, 7);
    }

    @AfterEach
    void stop() throws Exception {
        client.close();
        server.stop();
    }

    @Test
    void aRecordedUserAgentIsTheOnlyOne() throws InterruptedException {
        send(new Request("GET", "/", List.of(new Header("user-agent", "Mozilla/5.0")), Body.EMPTY).withHttp2(true));

        assertThat(seen.get(0).headers.getValuesList("User-Agent")).containsExactly("Mozilla/5.0");
    }

    @Test
    void usersAtTheSameTimeHaveConnectionsOfTheirOwn() throws Exception {
        send(get("/"));
        FutureTask<Exchange> other = new FutureTask<>(() -> send(get("/meet")));
        new Thread(other).start();

        assertThat(send(get("/meet")).status()).isEqualTo(200);
        assertThat(other.get().status()).isEqualTo(200);
        assertThat(meetingPorts).hasSize(2);
    }

    @Test
    void redirectsAndCookiesWorkAsWithHttp1() throws InterruptedException {
        assertThat(send(get("/go")).status()).isEqualTo(200);
        assertThat(send(get("/away")).status()).isEqualTo(302);
        assertThat(send(get("/locked")).status()).isEqualTo(401);

        assertThat(seen).extracting(Seen::line).containsExactly("GET /go", "GET /end", "GET /away", "GET /locked");
        assertThat(seen).extracting(one -> one.headers.get("Cookie")).containsExactly(null, "city=Köln", null, null);
        assertThat(seen).extracting(one -> one.headers.get(Header.TRACE)).containsOnly("7");
        assertThat(seen).extracting(one -> one.headers.get("Accept-Encoding")).containsOnlyNulls();
        assertThat(client.requestsSent()).isEqualTo(4);
    }

    @Test
    void aTargetGoesOutAsItWasWritten() throws InterruptedException {
        List<String> targets = List.of("/a%2Fb;v=1?q=%FF+&&r", "//x/./y", "/a/../b", "/long?q=" + "x".repeat(100_000));
        for (String target : targets) {
            assertThat(send(get(url + target)).status()).isEqualTo(200);
        }
        assertThat(seen).extracting(one -> one.line.substring("GET ".length())).isEqualTo(targets);
    }

    @Test
    void aGrpcCallFailsUnlessItsStatusIsZero() throws InterruptedException {
        assertThat(send(call("Fine")).statusText()).isEqualTo("200");
        assertThat(send(call("Late")).statusText()).isEqualTo("500 (gRPC status INTERNAL)");
        assertThat(send(call("Denied")).statusText()).isEqualTo("403 (gRPC status PERMISSION_DENIED)");
        assertThat(send(call("Silent")).statusText()).isEqualTo("500 (gRPC status UNKNOWN)");

        assertThat(seen).hasSize(4).allSatisfy(one -> {
            assertThat(one.body).isEqualTo(MESSAGE.octets());
            assertThat(one.headers.get("te")).isEqualTo("trailers");
        });
        assertThat(Policy.of(url).refusal(call("Fine"))).map(Dropped::rule).contains(Dropped.Rule.WRITE);
    }

    @Test
    void theTimeoutEndsAnEndlessBodyAndItsStream() throws InterruptedException {
        try (TrafficClient impatient = client(url, Duration.ofSeconds(3))) {
            assertThat(impatient.newUser().send(get("/endless"), 0).outcome()).isEqualTo(Outcome.TIMED_OUT);
            hungUp.await();
        }
    }

    @Test
    void aServerOfHttp1OrNoneIsAFailureThatQuotesNothing() throws Exception {
        try (LoopbackServer old = new LoopbackServer();
                TrafficClient other = client(old.url(), Duration.ofSeconds(30))) {
            assertThat(other.newUser().send(get("/?token=abc"), 0).failure())
                    .isEqualTo("the exchange ended without a whole answer in HTTP/2");
        }
        server.stop();
        assertThat(send(get("/")).failure()).isEqualTo("could not connect");
    }
}
