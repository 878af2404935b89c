package dev.sonde.http.traffic;

import static dev.sonde.http.traffic.LoopbackServer.answer;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sonde.common.TargetException;
import dev.sonde.http.request.Header;
import dev.sonde.http.request.Placeholders;
import dev.sonde.http.request.Request;
import dev.sonde.http.session.SessionPlan;
import dev.sonde.http.session.WrittenRules;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What a server hands out goes back with the same letters, or not at all. */
class ValuesBeyondAsciiTest {
    private static final Request IN_QUERY = Request.get("/use?city=${CITY}");

    private final LoopbackServer server = new LoopbackServer();

    @AfterEach
    void stop() {
        server.close();
    }

    private void visitThenSend(String page, String rule, Request request) throws InterruptedException {
        List<Request> requests = List.of(Request.get(page), Placeholders.declared(request));
        SessionPlan plan = new SessionPlan(
                List.of(),
                WrittenRules.parse(List.of("CITY=" + rule), requests, route -> new RoutePattern(route)::matches),
                List.of(),
                List.of(),
                Optional.empty(),
                false);
        try (TrafficClient client = new TrafficClient(
                Policy.of(server.url()), Duration.ofMinutes(1), TrafficClient.UNLIMITED_RATE, Map.of(), plan)) {
            client.run(List.of(requests), () -> 0);
        }
    }

    private void latinPage(String path, String type) {
        server.on(path, exchange -> {
            byte[] page = "<input name=city value=Köln>".getBytes(ISO_8859_1);
            exchange.getResponseHeaders().add("Content-Type", type);
            exchange.sendResponseHeaders(200, page.length);
            exchange.getResponseBody().write(page);
            exchange.close();
        });
    }

    @Test
    void aCookieGoesBackByteForByte() throws InterruptedException {
        String utf8 = new String("Яр à".getBytes(UTF_8), ISO_8859_1);
        server.on("/page", exchange -> answer(exchange, 200, "Set-Cookie", "CITY=Köln", "Set-Cookie", "town=" + utf8));
        visitThenSend("/page", "cookie:CITY", IN_QUERY);
        assertThat(server.lines()).containsExactly("GET /page", "GET /use?city=K%C3%B6ln");
        assertThat(server.header("Cookie")).containsExactly(null, "CITY=Köln; town=" + utf8);
    }

    @Test
    void aValueForAHeaderIsNamedAndNotSent() {
        server.on("/page", exchange -> answer(exchange, 200, "X-City", "Köln"));
        Request inHeader = Request.get("/use").withHeaders(List.of(new Header("X-Town", "${CITY}")));
        assertThatThrownBy(() -> visitThenSend("/page", "header:X-City", inHeader))
                .isInstanceOf(TargetException.class)
                .hasMessageContainingAll("header X-Town", "beyond ASCII");
        assertThat(server.lines()).containsExactly("GET /page");
    }

    @Test
    void soIsOneThatCannotBeDecoded() {
        latinPage("/page", "text/html");
        assertThatThrownBy(() -> visitThenSend("/page", "field:city", IN_QUERY))
                .isInstanceOf(TargetException.class)
                .hasMessageContaining("neither UTF-8 nor");
        assertThat(server.lines()).containsExactly("GET /page");
    }

    @Test
    void aUrlGetsTheSameLettersHoweverTheyCame() throws InterruptedException {
        server.on("/latin", exchange -> answer(exchange, 200, "X-City", "Köln"));
        server.on("/utf", exchange -> answer(exchange, 200, "X-City", new String("Köln".getBytes(UTF_8), ISO_8859_1)));
        latinPage("/page", "text/html; charset=ISO-8859-1");
        visitThenSend("/latin", "header:X-City", IN_QUERY);
        visitThenSend("/utf", "header:X-City", IN_QUERY);
        visitThenSend("/page", "field:city", IN_QUERY);
        assertThat(server.lines())
                .filteredOn(line -> line.startsWith("GET /use"))
                .hasSize(3)
                .containsOnly("GET /use?city=K%C3%B6ln");
    }
}
