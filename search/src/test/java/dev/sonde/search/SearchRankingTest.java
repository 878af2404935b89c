package dev.sonde.search;

import static dev.sonde.search.SimulatedSearch.methods;
import static dev.sonde.search.SimulatedSearch.numbered;
import static dev.sonde.search.SimulatedSearch.slowestUrls;
import static dev.sonde.search.SimulatedSearch.urls;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sonde.http.request.Request;
import dev.sonde.search.evolve.Strategy;
import dev.sonde.search.trace.Fitness;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What whole searches find, on a simulated server. */
@ParameterizedClass
@ValueSource(longs = {1, 2, 3})
class SearchRankingTest {
    private final long seed;
    private final SimulatedSearch search;

    SearchRankingTest(long seed) {
        this.seed = seed;
        this.search = new SimulatedSearch(seed);
    }

    @ParameterizedTest
    @EnumSource(Strategy.class)
    void everyStrategyRanksMethodsByTheirCost(Strategy strategy) {
        search.strategy = strategy;
        SearchResult result = search.amongQuick("/spin?n=60", "/sleep?n=240", "/blocked?n=120");

        assertThat(methods(result)).containsExactly("nap", "awaitLock", "spin");
        assertThat(result.causes().bottlenecks())
                .extracting(one -> one.trigger().url())
                .containsExactly("/sleep?n=240", "/blocked?n=120", "/spin?n=60");
        assertThat(result.causes().bottlenecks().get(0).score()).isBetween(230.0, 300.0);
        assertThat(result.notable().inputs())
                .extracting(SearchResult.SlowInput::millis)
                .hasSizeGreaterThan(2)
                .isSortedAccordingTo(Comparator.reverseOrder());
    }

    @Test
    void aCostThatEveryRequestPaysIsNoBottleneck() {
        SearchResult result = search.among(numbered("/same?i=", 30));

        assertThat(result.course().requestsSent()).isGreaterThanOrEqualTo(30);
        assertThat(methods(result)).isEmpty();
        assertThat(result.causes().findings()).isEmpty();
    }

    @Test
    void aCostThatNeedsASequenceIsFoundAndShrunkToWhatItNeeds() {
        search.length = 4;
        search.population = 16;
        SearchResult result = search.among(List.of("/add", "/cart", "/quick?i=1", "/quick?i=2"));

        assertThat(slowestUrls(result)).containsSubsequence("/add", "/cart");
        assertThat(methods(result)).containsExactly("priceCart");
        assertThat(urls(result.causes().findings().get(0).input()))
                .containsOnly("/add", "/cart")
                .endsWith("/cart");
    }

    @Test
    void aCacheIsReportedAndCrownsNoInput() {
        SearchResult result = search.amongQuick("/cached?q=a", "/spin?n=60");

        assertThat(result.notable().cached()).singleElement().satisfies(cached -> {
            assertThat(cached.request().url()).isEqualTo("/cached?q=a");
            assertThat(cached.method()).isEqualTo("app.Work.fillCache");
            assertThat(cached.first()).isGreaterThanOrEqualTo(300);
            assertThat(cached.repeat()).isLessThan(1);
        });
        assertThat(methods(result)).containsExactly("spin");
        assertThat(slowestUrls(result)).contains("/spin?n=60");
    }

    @Test
    void cpuFitnessIgnoresSleep() {
        search.fitness = Fitness.CPU;
        SearchResult result = search.amongQuick("/sleep?n=150", "/spin?n=80");

        assertThat(methods(result)).containsExactly("spin");
        assertThat(slowestUrls(result)).contains("/spin?n=80");
    }

    @Test
    void allocationFitnessIgnoresTime() {
        search.fitness = Fitness.ALLOC;
        SearchResult result = search.amongQuick("/alloc?n=64", "/spin?n=80");

        assertThat(methods(result)).containsExactly("allocate");
        assertThat(result.causes().bottlenecks().get(0).inTrigger()).isCloseTo(64 << 20, within(1.0));
        assertThat(slowestUrls(result)).contains("/alloc?n=64");
    }

    @Test
    void workFitnessGoesByCallsAndBranches() {
        search.fitness = Fitness.WORK;
        SearchResult result = search.amongQuick("/calls?n=100000", "/sleep?n=80");

        assertThat(methods(result)).containsExactly("repeat", "tick");
        assertThat(result.causes().bottlenecks())
                .extracting(one -> one.sides().slowCalls())
                .containsExactly(1.0, 100_000.0);
        assertThat(slowestUrls(result)).contains("/calls?n=100000");
    }

    @Test
    void aLoopOverATinyMethodRanksAboveThatMethod() {
        SearchResult result = search.amongQuick("/calls?n=10000000");

        assertThat(methods(result)).startsWith("repeat");
        assertThat(result.causes().bottlenecks().get(0).inTrigger()).isBetween(95.0, 130.0);
    }

    @Test
    void usersSideBySideCostWhatTheSlowestOfThemDoes() {
        search.users = 3;
        SearchResult result = search.amongQuick("/spin?n=80");

        SearchResult.SlowInput slowest = result.notable().inputs().get(0);
        long mostSpins = requireNonNull(search.saved.get(slowest.input().file())).requests().stream()
                .mapToLong(user ->
                        user.stream().filter(Request.get("/spin?n=80")::equals).count())
                .max()
                .orElseThrow();
        assertThat(slowestUrls(result)).hasSize(3 * 3);
        assertThat(slowest.millis() / (double) mostSpins).isBetween(80.0, 100.0);
        assertThat(methods(result)).containsExactly("spin");
        assertThat(result.causes().bottlenecks().get(0).sides().fastCalls()).isZero();
    }

    @Test
    void aVerySlowRequestDoesNotHideAMildlySlowOne() {
        List<String> pool = new ArrayList<>(numbered("/sleep?n=20&i=", 6));
        pool.addAll(List.of("/spin?n=300", "/blocked?n=45"));
        search.length = 1;
        SearchResult result = search.among(pool);

        assertThat(result.course().evidence().tally().slowRequests()).isEqualTo(1);
        assertThat(methods(result)).containsExactly("spin", "awaitLock");
    }

    @Test
    void theSameSeedSendsTheSameRequests() {
        SimulatedSearch again = new SimulatedSearch(seed);
        SimulatedSearch other = new SimulatedSearch(-seed);
        List.of(search, again, other).forEach(one -> one.amongQuick("/spin?n=60"));

        assertThat(search.server.sent).isEqualTo(again.server.sent).isNotEqualTo(other.server.sent);
    }
}
