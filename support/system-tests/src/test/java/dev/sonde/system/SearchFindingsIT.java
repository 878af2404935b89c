package dev.sonde.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.examples.Loopback;
import dev.sonde.system.harness.Child;
import dev.sonde.system.harness.Jdks;
import dev.sonde.system.harness.Quick;
import dev.sonde.system.harness.Sonde;
import dev.sonde.system.harness.Subject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * One search for each thing that only a real JVM can show; the search module tests the logic on a simulated server. They
 * share one running server, which also shows that a search leaves it fit for the next.
 */
class SearchFindingsIT {
    private static final String SPIN = "subjects.Work.spin";

    private static int port;
    private static Child server;

    @TempDir
    Path folder;

    @BeforeAll
    static void startServer() throws Exception {
        port = Loopback.freePort();
        server = Subject.JDK.start(Jdks.java(Jdks.unlessQuick(25)), port);
    }

    @AfterAll
    static void stopServer() {
        if (server != null) {
            server.close();
        }
    }

    private SearchRun search() throws IOException {
        return new SearchRun(folder, port);
    }

    @Test
    void sleepingAndBlockedMethodsShow() throws Exception {
        SearchResult result =
                search().amongQuick("/sleep?ms=120", "/blocked?ms=120").attach(server.pid());

        assertThat(result.methods())
                .contains("subjects.Work.nap", "subjects.Work.awaitLock")
                .doesNotContain("subjects.Work.holdLocks");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/pool?ms=100", "/virtual?ms=100"})
    void workHandedToAnotherThreadBelongsToTheRequest(String target) throws Exception {
        SearchResult result =
                search().amongQuick(target).with("--generations", 1).attach(server.pid());

        assertThat(result.methods()).startsWith(SPIN);
        assertThat(result.text("/bottlenecks/0/trigger/url")).endsWith(target);
    }

    @Test
    void aCostThatEveryRequestPaysIsNoBottleneck() throws Exception {
        SearchResult result = search().among(SearchRun.numbered("/same?i=", 30)).attach(server.pid());

        assertThat(result.at("/requestsSent").asInt()).isGreaterThanOrEqualTo(30);
        assertThat(result.methods()).isEmpty();
    }

    @Test
    void aCostThatNeedsASequenceIsFound() throws Exception {
        SearchResult result = search().among(List.of("/add", "/cart", "/quick?i=1", "/quick?i=2"))
                .with("--allow-writes")
                .with("--length", 4)
                .with("--population", 16)
                .attach(server.pid());

        String origin = Loopback.origin(port).toString();
        assertThat(result.slowestUrls()).containsSubsequence(origin + "/add", origin + "/cart");
        assertThat(result.methods()).startsWith("subjects.Work.priceCart");
        // Three items cost 360 ms; far more means that a cart outlived its sequence.
        assertThat(result.at("/inputs/0/millis").asDouble()).isBetween(40.0, 1_500.0);
    }

    @Test
    void cpuFitnessIgnoresSleep() throws Exception {
        SearchResult result = search().amongQuick("/sleep?ms=150", "/spin?ms=80")
                .with("--fitness", "cpu")
                .attach(server.pid());

        assertThat(result.methods()).startsWith(SPIN);
        // Going to sleep and waking take a little CPU time, on which a sample may fall.
        assertThat(result.at("/bottlenecks"))
                .filteredOn(one -> one.path("method").asText().equals("subjects.Work.nap"))
                .allMatch(one -> one.path("inTrigger").asDouble() < 15);
        assertThat(result.slowestUrls()).anyMatch(url -> url.endsWith("/spin?ms=80"));
    }

    @Test
    void allocationFitnessIgnoresTime() throws Exception {
        SearchResult result = search().amongQuick("/alloc?mb=64", "/spin?ms=80")
                .with("--fitness", "alloc")
                .attach(server.pid());

        assertThat(result.text("/unit")).containsIgnoringCase("byte");
        assertThat(result.methods()).startsWith("subjects.Work.allocate").doesNotContain(SPIN);
        assertThat(result.slowestUrls()).anyMatch(url -> url.endsWith("/alloc?mb=64"));
    }

    @Test
    @Quick
    void workFitnessCountsExactly() throws Exception {
        SearchResult result = search().amongQuick("/calls?n=100000", "/sleep?ms=80")
                .with("--fitness", "work")
                .attach(server.pid());

        assertThat(result.text("/unit")).isEqualTo("branches");
        assertThat(result.methods()).first().isIn("subjects.Work.repeat", "subjects.Work.tick");
        assertThat(result.methods()).doesNotContain("subjects.Work.nap");
        assertThat(result.bottleneck("subjects.Work.repeat").at("/slowCalls").asDouble())
                .isEqualTo(1);
        assertThat(result.slowestUrls()).anyMatch(url -> url.endsWith("/calls?n=100000"));
    }

    @Test
    void concurrentUsersKeepTheirOwnTraces() throws Exception {
        SearchResult result =
                search().amongQuick("/spin?ms=80").with("--users", 3).attach(server.pid());

        assertThat(result.slowestUrls()).hasSize(3 * 3);
        assertThat(result.methods()).startsWith(SPIN);
        assertThat(result.at("/bottlenecks/0/fastCalls").asDouble()).isZero();
        assertThat(result.text("/bottlenecks/0/trigger/url")).endsWith("/spin?ms=80");
    }

    @Test
    void aCacheIsReportedAndTheSlowestInputReplaysAndGates() throws Exception {
        SearchRun run = search().amongQuick("/cached?key=a", "/sleep?ms=100");
        SearchResult result = run.attach(server.pid());
        assertThat(result.at("/cached")).hasSize(1);
        assertThat(result.text("/cached/0/request/url")).endsWith("/cached?key=a");
        assertThat(result.at("/cached/0/first").asDouble()).isGreaterThanOrEqualTo(290);
        assertThat(result.at("/cached/0/repeat").asDouble()).isLessThan(150);
        assertThat(result.each("/inputs", "millis").stream()
                        .map(Double::valueOf)
                        .toList())
                .isSortedAccordingTo(Comparator.reverseOrder());
        String input = run.out().resolve(result.text("/inputs/0/file")).toString();
        String url = Loopback.origin(port).toString();

        SearchResult replay = SearchResult.of(Sonde.run("replay", input, "--url", url, "--json", "--budget", "20s")
                .expectExit(0));
        assertThat(replay.at("/millis").asDouble()).isGreaterThanOrEqualTo(100);
        Sonde.run("replay", input, "--url", url, "--budget", "10ms").expectExit(1);
    }
}
