package dev.sonde.search;

import static dev.sonde.search.SimulatedSearch.methods;
import static dev.sonde.search.SimulatedSearch.numbered;
import static dev.sonde.search.SimulatedSearch.slowestUrls;
import static dev.sonde.search.SimulatedSearch.urls;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sonde.common.TargetException;
import dev.sonde.http.request.Request;
import dev.sonde.profile.Location;
import dev.sonde.search.evolve.Strategy;
import dev.sonde.search.trial.Ending;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole searches that reach a limit or whose server misbehaves, on a simulated server. */
@ParameterizedClass
@ValueSource(longs = {1, 2, 3})
class SearchEndingTest {
    private final SimulatedSearch search;

    SearchEndingTest(long seed) {
        search = new SimulatedSearch(seed);
    }

    @ParameterizedTest
    @EnumSource(Strategy.class)
    void everyStrategyStopsAtTheRequestLimit(Strategy strategy) {
        search.strategy = strategy;
        search.generations = 1_000;
        search.stall = 0;
        search.maxRequests = 150;
        SearchResult result = search.amongQuick("/spin?n=60");

        assertThat(result.course().ended()).isEqualTo(Ending.REQUESTS);
        assertThat(result.course().requestsSent()).isBetween(75L, 150L);
        assertThat(methods(result)).containsExactly("spin");
    }

    @Test
    void theTimeLimitBoundsAllPhasesTogether() {
        search.generations = 1_000;
        search.stall = 0;
        search.time = Duration.ofSeconds(10);
        SearchResult result = search.amongQuick("/spin?n=200");

        assertThat(result.course().ended()).isEqualTo(Ending.TIME);
        // The first look at the idle server, and the request that is in flight at the end, come on top.
        assertThat(search.server.nanoTime() / 1e9).isBetween(6.0, 10.4);
        assertThat(methods(result)).containsExactly("spin");
    }

    @Test
    void aSearchThatGainsNothingStalls() {
        search.generations = 1_000;
        SearchResult result = search.amongQuick("/spin?n=20");

        assertThat(result.course().ended()).isEqualTo(Ending.STALLED);
        assertThat(result.course().generations()).hasSizeBetween(6, 100);
    }

    @Test
    void aTimeoutIsAFindingAndIsNeverSentAgain() {
        search.time = Duration.ofMinutes(2);
        SearchResult result = search.amongQuick("/stuck", "/sleep?n=100");

        assertThat(result.notable().timeouts()).singleElement().satisfies(stuck -> {
            assertThat(stuck.request().url()).isEqualTo("/stuck");
            assertThat(stuck.stack()).extracting(Location::method).startsWith("app.Work.forever");
            assertThat(requireNonNull(search.saved.get(stuck.file())).requests().get(0))
                    .contains(Request.get("/stuck"));
        });
        assertThat(search.server.sent).containsOnlyOnce(Request.get("/stuck"));
        assertThat(result.notable().inputs().get(0).timedOut()).isTrue();
        assertThat(methods(result)).contains("nap");
        assertThat(result.warnings()).anyMatch(warning -> warning.contains("timed out kept running"));
    }

    @Test
    void aSearchEndsWhenEveryRequestHasTimedOut() {
        search.time = Duration.ofMinutes(10);
        SearchResult result = search.among(numbered("/stuck?i=", 2));

        assertThat(result.course().ended()).isEqualTo(Ending.TIMEOUTS);
        assertThat(search.server.sent).hasSize(2);
    }

    @Test
    void theInputInFlightIsKeptWhenTheTargetDies() {
        SearchResult result = search.amongQuick("/die");

        assertThat(result.course().ended()).isEqualTo(Ending.TARGET_DIED);
        assertThat(urls(requireNonNull(result.notable().inFlight()))).containsExactly("/die");
        assertThat(search.server.sent).containsOnlyOnce(Request.get("/die")).endsWith(Request.get("/die"));
    }

    @Test
    void mostlyRefusedRequestsStopTheSearch() {
        assertThatThrownBy(() -> search.among(numbered("/status?n=401&i=", 12)))
                .isInstanceOf(TargetException.class)
                .hasMessageContainingAll("12 of 12 requests failed (12 with status 401)", "--allow-errors");
        assertThat(search.server.sent).hasSize(12);
    }

    @Test
    void refusedRequestsAreSearchedIfErrorsAreAllowed() {
        search.allowErrors = true;

        assertThat(search.among(numbered("/status?n=401&i=", 12)).course().ended())
                .isEqualTo(Ending.GENERATIONS);
    }

    @Test
    void anInterruptGivesAPartialResultAndSendsNothingMore() {
        long[] sentWhenInterrupted = {0};
        search.generations = 1_000;
        search.watcher = status -> {
            sentWhenInterrupted[0] = status.requestsSent();
            return status.generations().isEmpty();
        };
        SearchResult result = search.amongQuick("/sleep?n=100");

        assertThat(result.course().ended()).isEqualTo(Ending.INTERRUPTED);
        assertThat(result.course().generations()).hasSize(1);
        assertThat(slowestUrls(result)).contains("/sleep?n=100");
        assertThat(result.course().requestsSent()).isEqualTo(sentWhenInterrupted[0]);
    }

    @Test
    void aServerWhoseStateGrowsIsWarnedOf() {
        assertThat(search.amongQuick("/growing").warnings())
                .anyMatch(warning -> warning.contains("The server's state grows") && warning.contains("/growing"));
    }
}
