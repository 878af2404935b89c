package dev.sonde.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sonde.http.request.Request;
import dev.sonde.search.explain.GrowthCurve;
import dev.sonde.search.explain.SearchFinding;
import dev.sonde.search.trace.Fitness;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;

/** Whole searches that change values, on a simulated server. */
class SearchGrowthTest {
    private static final List<String> ORDINARY =
            List.of("/brackets?q=hello&lang=en", "/calls?n=20", "/", "/quick?token=1", "/quick?token=2");

    private final SimulatedSearch search = new SimulatedSearch(1);

    SearchGrowthTest() {
        search.fitness = Fitness.WORK;
        search.length = 1;
        search.maxRequests = 6000;
        search.time = Duration.ofMinutes(1);
    }

    @Test
    void twoPlantedCostsAreGrownFromOrdinaryRequestsAndExplainedApart() {
        search.reach = SearchOptions.Reach.VALUES;
        SearchResult result = search.among(ORDINARY);

        SearchFinding brackets = growingWith("q", result);
        assertThat(brackets.cause().method()).isEqualTo("app.Work.unclosed");
        assertThat(curve(brackets).words()).isEqualTo("about n^2 in its length");
        assertThat(brackets.slow().request().url().length()).isBetween(1500, search.maxBytes);
        assertThat(brackets.parameters())
                .extracting(one -> one.name() + " " + one.matters())
                .contains("q true")
                .doesNotContain("lang true");
        assertThat(curve(growingWith("n", result)).exponent()).isCloseTo(1, within(0.1));
        assertThat(search.server.sent).allMatch(request -> request.url().length() <= search.maxBytes);
    }

    @Test
    void keptValuesAreNeverChanged() {
        SearchResult result = search.among(ORDINARY);

        assertThat(search.server.sent).extracting(Request::url).hasSameElementsAs(ORDINARY);
        assertThat(result.causes().findings()).isEmpty();
    }

    private static SearchFinding growingWith(String parameter, SearchResult result) {
        return result.causes().findings().stream()
                .filter(one -> one.growth() != null && curve(one).parameter().equals(parameter))
                .findFirst()
                .orElseThrow(() -> new AssertionError("nothing grows with " + parameter + ": "
                        + result.causes().findings()));
    }

    private static GrowthCurve curve(SearchFinding finding) {
        return Objects.requireNonNull(finding.growth());
    }
}
