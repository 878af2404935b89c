package dev.sonde.http.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sonde.http.replay.SavedRequest.State;
import dev.sonde.http.request.Body;
import dev.sonde.http.request.Header;
import dev.sonde.http.request.Request;
import dev.sonde.http.traffic.ConcurrentRun;
import dev.sonde.http.traffic.Exchange;
import dev.sonde.http.traffic.LoopbackServer;
import dev.sonde.http.traffic.Policy;
import dev.sonde.http.traffic.TrafficClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayTest {
    @TempDir
    Path folder;

    @Test
    void anInputWithoutSecretsComesBackEqual() {
        Request latin1 = new Request("PUT", "http://localhost:1/${X}", List.of(), new Body("name=\377"));
        Request get = Request.get("http://localhost:1/é");
        SavedInput input = new SavedInput(List.of(
                List.of(
                        new SavedRequest(latin1, State.ANSWERED, 201, 1.5),
                        SavedRequest.inFlight(get),
                        SavedRequest.notSent(get)),
                List.of(new SavedRequest(get, State.TIMED_OUT, 0, 9))));
        assertThat(input.write(folder.resolve("a.har"), Instant.EPOCH)).isEmpty();
        assertThat(SavedInput.read(folder.resolve("a.har")).input()).isEqualTo(input);
    }

    @Test
    void readsFormatOne() throws Exception {
        Path file = Path.of(ReplayTest.class.getResource("format-1.har").toURI());
        Request first = new Request(
                "GET",
                "http://localhost:8080/a?token=${SONDE_TOKEN}&q=${TEXT}",
                List.of(),
                Body.EMPTY,
                Set.of("SONDE_TOKEN"));
        assertThat(SavedInput.read(file).input().users())
                .containsExactly(
                        List.of(new SavedRequest(first, State.ANSWERED, 404, 12.5)),
                        List.of(new SavedRequest(Request.get("http://localhost:8080/b"), State.TIMED_OUT, 0, 10_000)));
    }

    @Test
    void secretsLeaveTheFileAndReturnFromTheEnvironmentOnAnotherPort() throws Exception {
        Request login = new Request(
                "POST",
                "http://me:hush1@localhost:1/in?access_token=hush2",
                List.of(
                        new Header("Cookie", "s=hush3"),
                        new Header("Authorization", "Bearer hush4"),
                        new Header("Referer", "http://localhost:1/?access_token=hush2")),
                Body.of("{\"password\":\"hush5\"}"));
        Path file = folder.resolve("a.har");
        List<String> names = new SavedInput(List.of(List.of(new SavedRequest(login, State.ANSWERED, 200, 1))))
                .write(file, Instant.EPOCH);
        assertThat(Files.readString(file)).doesNotContain("hush");
        Map<String, String> values = Map.of(
                "SONDE_USER_INFO", "",
                "SONDE_ACCESS_TOKEN", "a&b",
                "SONDE_COOKIE", "",
                "SONDE_AUTHORIZATION", "t",
                "SONDE_PASSWORD", "p\"");
        assertThat(names).containsExactlyInAnyOrderElementsOf(values.keySet());
        try (LoopbackServer server = new LoopbackServer()) {
            Policy policy = Policy.of(server.url());
            assertThatThrownBy(() -> Replay.of(SavedInput.read(file), policy)).hasMessageContaining("--allow-writes");
            Replay replay = Replay.of(SavedInput.read(file), policy.allowingWrites());
            try (TrafficClient client =
                    new TrafficClient(replay.policy(), Duration.ofSeconds(20), TrafficClient.UNLIMITED_RATE, values)) {
                assertThat(replay.run(client, new Replay.Rounds(0, 1)).problems())
                        .isEmpty();
            }
            assertThat(server.lines()).containsExactly("POST /in?access_token=a%26b");
            assertThat(server.seen.get(0).body()).isEqualTo("{\"password\":\"p\\\"\"}");
            assertThat(server.header("Authorization")).containsExactly("Bearer t");
            assertThat(server.header("Cookie")).containsOnlyNulls();
            assertThat(server.header("Referer").get(0)).startsWith(server.url());
        }
    }

    @Test
    void theGateJudgesTheMedianAfterWarmUp() {
        List<ConcurrentRun> runs = LongStream.of(900, 10, 500, 20)
                .map(millis -> millis * 1_000_000)
                .mapToObj(nanos ->
                        new ConcurrentRun(List.of(List.of(new Exchange(Exchange.Outcome.ANSWERED, 404, nanos, "", 1)))))
                .toList();
        SavedRequest saved = new SavedRequest(Request.get("/"), State.ANSWERED, 404, 1);
        ReplayTimings timing = new ReplayTimings(new SavedInput(List.of(List.of(saved))), runs, 3);
        assertThat(timing.millis()).isEqualTo(20);
        assertThat(timing.firstMillis()).isEqualTo(900);
        assertThat(timing.failures(Duration.ofMillis(20))).isEmpty();
        assertThat(timing.failures(Duration.ofMillis(19)))
                .singleElement()
                .asString()
                .contains("over the budget");
        ReplayTimings unknown =
                new ReplayTimings(new SavedInput(List.of(List.of(SavedRequest.notSent(saved.request())))), runs, 3);
        assertThat(unknown.failures(Duration.ofSeconds(1))).containsExactly("GET / answered 404.");
    }
}
