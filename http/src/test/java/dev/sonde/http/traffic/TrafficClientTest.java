package dev.sonde.http.traffic;

import static dev.sonde.http.traffic.LoopbackServer.answer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import dev.sonde.common.InputException;
import dev.sonde.common.TargetException;
import dev.sonde.http.request.Body;
import dev.sonde.http.request.Header;
import dev.sonde.http.request.Request;
import dev.sonde.http.traffic.Exchange.Outcome;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class TrafficClientTest {
    private final LoopbackServer server = new LoopbackServer();
    private final TrafficClient client = client(Duration.ofMinutes(1), TrafficClient.UNLIMITED_RATE);

    private TrafficClient client(Duration timeout, double rate) {
        return new TrafficClient(Policy.of(server.url()).allowingWrites(), timeout, rate, Map.of());
    }

    private Exchange get(String url) throws InterruptedException {
        return client.newUser().send(Request.get(url), 0);
    }

    @AfterEach
    void stop() {
        client.close();
        server.close();
    }

    @Test
    void sendsUrlsAsPeopleWriteThem() throws InterruptedException {
        assertThat(get(server.url().replace("//", "//me:p%40ss@") + "/a b?q={é}|100%&r=%2F+")
                        .status())
                .isEqualTo(200);
        assertThat(server.lines()).containsExactly("GET /a%20b?q=%7B%C3%A9%7D%7C100%25&r=%2F+");
        assertThat(server.header("Authorization")).containsExactly("Basic bWU6cEBzcw==");
        assertThat(server.header(Header.TRACE)).containsOnlyNulls();
    }

    @Test
    void followsRedirectsUnderOneTraceId() throws InterruptedException {
        server.on("/a/keep", e -> answer(e, 307, "Location", "../a/see"));
        server.on("/a/see", e -> answer(e, 302, "Location", server.url() + "/end", "Set-Cookie", "s=1; Path=/"));
        Exchange exchange = client.newUser().send(new Request("POST", "/a/keep", List.of(), Body.of("x")), 7);
        assertThat(exchange.status()).isEqualTo(200);
        assertThat(server.lines()).containsExactly("POST /a/keep", "POST /a/see", "GET /end");
        assertThat(server.seen).extracting(LoopbackServer.Seen::body).containsExactly("x", "x", "");
        assertThat(server.header(Header.TRACE)).containsOnly("7");
        assertThat(server.header("Cookie")).containsExactly(null, null, "s=1");
        assertThat(client.requestsSent()).isEqualTo(3);
    }

    @Test
    void stopsAtRedirectsThatLeaveTheOriginOrThePolicyOrLoop() throws InterruptedException {
        try (LoopbackServer other = new LoopbackServer()) {
            server.on("/away", e -> answer(e, 302, "Location", other.url()));
            server.on("/bare", e -> answer(e, 302, "Location", other.url().substring("http:".length())));
            server.on("/bye", e -> answer(e, 302, "Location", "/logout"));
            server.on("/loop", e -> answer(e, 302, "Location", "/loop"));
            for (String path : List.of("/away", "/bare", "/bye")) {
                assertThat(get(path).status()).isEqualTo(302);
            }
            assertThat(server.seen).hasSize(3);
            assertThat(get("/loop").sent()).isEqualTo(11);
            assertThatThrownBy(() -> get(other.url())).isInstanceOf(IllegalArgumentException.class);
            assertThatThrownBy(() -> client.setUp(List.of(Request.get(other.url()))))
                    .isInstanceOf(InputException.class);
            assertThat(other.seen).isEmpty();
        }
    }

    @Test
    void eachUserHasOwnCookiesWhichReplaceRecordedOnes() throws InterruptedException {
        AtomicInteger sessions = new AtomicInteger();
        server.on("/setup", e -> answer(e, 200, "Set-Cookie", "login=\"a,b\"; Max-Age=600; Secure; SameSite=Lax"));
        server.on("/new", e -> answer(e, 200, "Set-Cookie", "id=" + sessions.incrementAndGet()));
        server.on("/drop", e -> answer(e, 200, "Set-Cookie", "id=; Expires=Thu, 01 Jan 1970 00:00:00 GMT"));
        server.on("/deep", e -> answer(e, 200, "Set-Cookie", "deep=1; Path=/deep"));
        client.setUp(List.of(Request.of("POST", "/setup"), Request.get("/deep")));
        User first = client.newUser();
        User second = client.newUser();
        User third = client.newUser();
        first.send(Request.get("/new"), 0);
        second.send(Request.get("/new"), 0);
        third.send(Request.get("/drop"), 0);
        server.seen.clear();
        Request recorded = new Request("GET", "/", List.of(new Header("cookie", "id=old; theme=dark")), Body.EMPTY);
        for (User user : List.of(first, second, third, client.newUser())) {
            user.send(recorded, 0);
        }
        assertThat(server.header("Cookie"))
                .containsExactly(
                        "login=\"a,b\"; id=1; theme=dark",
                        "login=\"a,b\"; id=2; theme=dark",
                        "login=\"a,b\"; theme=dark",
                        "login=\"a,b\"; id=old; theme=dark");
    }

    @Test
    void aFailingSetupNamesItsRequestAndStops() {
        server.on("/login", e -> answer(e, 401));
        assertThatThrownBy(() -> client.setUp(List.of(Request.of("POST", "/login?password=x"), Request.get("/next"))))
                .isInstanceOf(TargetException.class)
                .hasMessageContainingAll("1 of 2", "POST /login?password=***", "401");
        assertThat(server.seen).hasSize(1);
    }

    @Test
    void theTimeoutEndsAnEndlessBodyAndItsConnection() throws InterruptedException {
        CountDownLatch hungUp = new CountDownLatch(1);
        server.on("/endless", e -> {
            e.sendResponseHeaders(200, 0);
            try {
                while (true) {
                    e.getResponseBody().write(new byte[8192]);
                }
            } catch (IOException closed) {
                hungUp.countDown();
            }
        });
        try (TrafficClient impatient = client(Duration.ofSeconds(1), TrafficClient.UNLIMITED_RATE)) {
            assertThat(impatient.newUser().send(Request.get("/endless"), 0).outcome())
                    .isEqualTo(Outcome.TIMED_OUT);
            hungUp.await();
        }
    }

    @Test
    void interruptionCancelsARequest() {
        Thread caller = Thread.currentThread();
        server.on("/stuck", e -> caller.interrupt());
        assertThatThrownBy(() -> get("/stuck")).isInstanceOf(InterruptedException.class);
        assertThat(client.requestsSent()).isEqualTo(1);
    }

    @Test
    void countsTheRetriesThatTheJdkHides() throws InterruptedException {
        server.on("/hangup", HttpExchange::close);
        get("/");
        assertThat(get("/hangup").outcome()).isEqualTo(Outcome.FAILED);
        assertThat(client.requestsSent()).isEqualTo(server.seen.size());
    }

    @Test
    void waitingAfterA429IsNotPartOfTheTime() throws InterruptedException {
        server.on("/busy", e -> answer(e, 429, "Retry-After", "2"));
        long start = System.nanoTime();
        assertThat(get("/busy").status()).isEqualTo(429);
        long resumed = System.nanoTime();
        Exchange next = get("/");
        long end = System.nanoTime();
        assertThat(end - start).isGreaterThanOrEqualTo(2_000_000_000L);
        assertThat(next.nanos()).isLessThan((end - resumed) / 2);
        assertThat(client.throttled()).isEqualTo(1);
    }

    @Test
    void usersRunAtTheSameTime() throws InterruptedException {
        CyclicBarrier all = new CyclicBarrier(3);
        server.on("/meet", e -> {
            try {
                all.await();
            } catch (Exception broken) {
                throw new IOException(broken);
            }
            answer(e, 204);
        });
        List<Request> walk = List.of(Request.get("/meet"), Request.get("/"));
        ConcurrentRun run = client.run(List.of(walk, walk, walk), new AtomicLong()::incrementAndGet);
        assertThat(run.users())
                .hasSize(3)
                .allSatisfy(
                        user -> assertThat(user).extracting(Exchange::status).containsExactly(204, 200));
        assertThat(server.header(Header.TRACE)).containsExactlyInAnyOrder("1", "2", "3", "4", "5", "6");
    }
}
