package dev.sonde.http.traffic;

import static dev.sonde.http.traffic.LoopbackServer.answer;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.http.request.Request;
import dev.sonde.http.session.SessionPlan;
import dev.sonde.http.session.TokenSource;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class RenewalTest {
    private final LoopbackServer server = new LoopbackServer();
    private final AtomicInteger issued = new AtomicInteger();
    private final AtomicInteger oldestValid = new AtomicInteger(1);
    private final TrafficClient client = client(new TokenSource(user -> String.valueOf(issued.incrementAndGet())));

    private TrafficClient client(TokenSource tokens) {
        SessionPlan plan = new SessionPlan(List.of(), List.of(), List.of(), List.of(), Optional.of(tokens), false);
        return new TrafficClient(
                Policy.of(server.url()), Duration.ofMinutes(1), TrafficClient.UNLIMITED_RATE, Map.of(), plan);
    }

    private void refuseWith(int status) {
        server.on("/items", exchange -> {
            String token = String.valueOf(exchange.getRequestHeaders().getFirst("Authorization"));
            boolean valid = Integer.parseInt(token.replace("Bearer ", "")) >= oldestValid.get();
            answer(exchange, valid && exchange.getRequestURI().toString().endsWith("owner=me") ? 200 : status);
        });
    }

    private int itemsOf(String owner) throws InterruptedException {
        return client.newUser().send(Request.get("/items?owner=" + owner), 0).status();
    }

    @AfterEach
    void stop() {
        client.close();
        server.close();
    }

    @Test
    void aCommandGivesEachUserItsToken() throws InterruptedException {
        try (TrafficClient own = client(TokenSource.ofCommand("echo t$USER_NUMBER", Duration.ofMinutes(1)))) {
            own.user(0).send(Request.get("/"), 0);
            own.user(1).send(Request.get("/"), 0);
        }
        assertThat(server.header("Authorization")).containsExactly("Bearer t1", "Bearer t2");
    }

    @Test
    void whatTheServerHandsOutIsRememberedAsSecret() throws InterruptedException {
        server.on("/setup", exchange -> {
            byte[] body = "{\"refresh_token\": \"bluebird\", \"name\": \"ordinary\"}".getBytes(UTF_8);
            exchange.getResponseHeaders().add("X-Auth-Token", "redbird");
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        server.on("/visit", exchange -> answer(exchange, 200, "Set-Cookie", "v=visitor-" + issued.incrementAndGet()));
        try (TrafficClient own = client(new TokenSource(user -> "greenbird"))) {
            own.setUp(List.of(Request.get("/setup")));
            own.newUser().send(Request.get("/visit"), 0);
            own.newUser().send(Request.get("/visit"), 0);
            assertThat(own.learnedSecrets())
                    .contains("bluebird", "redbird", "greenbird", "visitor-1", "visitor-2")
                    .doesNotContain("ordinary");
        }
    }

    @Test
    void a403RenewsOnlyOnARouteThatHasWorked() throws InterruptedException {
        refuseWith(403);
        assertThat(List.of(itemsOf("other"), itemsOf("me"))).containsExactly(403, 200);
        assertThat(issued).hasValue(1);
        oldestValid.set(2);
        assertThat(itemsOf("me")).isEqualTo(200);
        assertThat(issued).hasValue(2);
    }

    @ParameterizedTest
    @ValueSource(ints = {401, 403})
    void refusedValuesNeitherRenewForEverNorHideALaterExpiry(int status) throws InterruptedException {
        refuseWith(status);
        for (int i = 0; i < 20; i++) {
            assertThat(List.of(itemsOf("me"), itemsOf("other" + i))).containsExactly(200, status);
        }
        assertThat(itemsOf("me")).isEqualTo(200);
        assertThat(issued).hasValue(1 + 3);

        oldestValid.set(5);
        List<Integer> statuses = new ArrayList<>();
        for (int i = 0; i < 20; i++) {
            statuses.add(itemsOf("me"));
        }
        assertThat(statuses.subList(15, 20)).containsOnly(200);
        assertThat(issued).hasValue(5);
    }
}
