package dev.sonde.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import dev.sonde.http.replay.SavedInput;
import dev.sonde.http.replay.SavedRequest;
import dev.sonde.http.request.Request;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayCommandTest {
    @TempDir
    Path folder;

    private final List<String> seen = new CopyOnWriteArrayList<>();
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();
    private HttpServer server;

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            String path = exchange.getRequestURI().getPath();
            seen.add(path);
            if (path.equals("/login")) {
                exchange.getResponseHeaders().add("Set-Cookie", "s=1");
            }
            boolean refused =
                    path.equals("/private") && !exchange.getRequestHeaders().containsKey("Cookie");
            exchange.sendResponseHeaders(refused ? 401 : 200, -1);
            exchange.close();
        });
        server.createContext("/never", exchange -> {});
        server.createContext("/hangup", exchange -> exchange.close());
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    private int sonde(String... args) {
        out.getBuffer().setLength(0);
        return Main.commandLine()
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(args);
    }

    private int replay(String file, String... flags) {
        String url = "localhost:" + server.getAddress().getPort();
        return sonde(Stream.concat(Stream.of("replay", file, "--url", url), Stream.of(flags))
                .toArray(String[]::new));
    }

    private String list(String text) throws IOException {
        return Files.writeString(Files.createTempFile(folder, "list", ""), text).toString();
    }

    private JsonNode json() throws IOException {
        return new ObjectMapper().readTree(out.toString());
    }

    @Test
    void aQuick401IsNoPassAndASetupLogsIn() throws IOException {
        Path file = folder.resolve("slow.har");
        SavedRequest step =
                new SavedRequest(Request.get("http://localhost:1/private"), SavedRequest.State.ANSWERED, 200, 5);
        new SavedInput(List.of(List.of(step))).write(file, Instant.EPOCH);
        assertThat(replay(file.toString(), "--budget", "1m")).isEqualTo(1);
        assertThat(out.toString()).contains("answered 401, but 200");
        assertThat(replay(file.toString(), "--budget", "1m", "--setup", list("POST /login"), "--json"))
                .isZero();
        assertThat(json().get("millis").asDouble()).isPositive();
        assertThat(json().get("runs")).hasSize(5);
        assertThat(json().get("requestsSent").asInt()).isEqualTo(1 + 3 + 5);
    }

    @Test
    void aTimeoutFailsTheGateAndALostConnectionIsTheTargetsFault() throws IOException {
        assertThat(replay(list("/never"), "--budget", "1m", "--timeout", "200ms"))
                .isEqualTo(1);
        assertThat(out.toString()).contains("GET /never timed out");
        assertThat(replay(list("/hangup"), "--budget", "1m")).isEqualTo(3);
    }

    @Test
    void listsWhatItLeavesOut() throws IOException {
        assertThat(replay(list("/a\nPOST /b\n/logout\n/c\n/a"), "--exclude", "/c"))
                .isZero();
        assertThat(seen).containsExactly("/a", "/a");
        assertThat(err.toString()).contains("--allow-writes", "POST /b", "--keep-route", "GET /c");
    }

    @Test
    void aDryRunOrAMissingVariableSendsNothing() throws IOException {
        String file = list("/a\n/b?q=${SONDE_NOT_SET}");
        assertThat(replay(file, "--setup", list("/login"), "--dry-run", "--json"))
                .isZero();
        assertThat(json().get("requests")).hasSize(2);
        assertThat(replay(file, "--setup", list("/login"))).isEqualTo(2);
        assertThat(err.toString()).contains("SONDE_NOT_SET");
        assertThat(seen).isEmpty();
    }

    @Test
    void aRemoteUrlNeedsTheFlagEvenForADryRun() throws IOException {
        assertThat(sonde("replay", list("/a"), "--dry-run", "--url", "http://shop.invalid"))
                .isEqualTo(2);
        assertThat(err.toString()).contains("--allow-remote");
    }

    @Test
    void requestsListsDuplicatesAndSkippedLines() throws IOException {
        assertThat(sonde("requests", list("/a\njunk\n/a"), list("PUT /b?token=x"), "--json"))
                .isZero();
        assertThat(json().get("requests").findValuesAsText("url")).containsExactly("/a", "/a", "/b?token=***");
        assertThat(json().at("/skipped/0/where").asText()).endsWith(":2");
    }
}
