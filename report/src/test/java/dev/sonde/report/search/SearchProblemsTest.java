package dev.sonde.report.search;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sonde.common.json.Json;
import dev.sonde.report.Answer;
import dev.sonde.search.SearchResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SearchProblemsTest {
    private static final String CALLER = "app.Visits.all";

    private ObjectNode result;
    private ObjectNode bottleneck;

    /** A saved search whose one bottleneck is in Hibernate, and costs 400 ms. */
    @BeforeEach
    void read() throws IOException {
        result = (ObjectNode) Json.RESULTS.readTree(
                Path.of("src/test/resources/version-1/search/result.json").toFile());
        bottleneck = result.withObject("/bottlenecks/0");
        result.putArray("bottlenecks").add(bottleneck);
        result.putArray("outbound");
        result.putArray("findings");
        result.putArray("rules");
        bottleneck.put("method", "org.hibernate.ListResultsConsumer.read").put("inTrigger", 400);
        reachedFrom(84);
    }

    private void reachedFrom(int line) {
        bottleneck
                .putObject("applicationLine")
                .put("method", CALLER)
                .put("file", "Visits.java")
                .put("line", line);
    }

    private void query(String text, int slowCalls, double slowMillis, int fastCalls, double fastMillis) {
        result.withArray("outbound")
                .addObject()
                .put("kind", "sql")
                .put("text", text)
                .put("slowCalls", slowCalls)
                .put("slowMillis", slowMillis)
                .put("fastCalls", fastCalls)
                .put("fastMillis", fastMillis)
                .put("method", CALLER)
                .put("file", "Visits.java")
                .put("line", 84)
                .set("trigger", bottleneck.get("trigger"));
    }

    private Answer<SearchResult> answer() throws IOException {
        return SearchAnswer.of(Json.RESULTS.treeToValue(result, SearchResult.class), false);
    }

    @Test
    void theLoopAboveALibrarysBottleneckIsTheHeadlineWithThatLibrarysRemedy() throws IOException {
        query("select a from pets where id=?", 3000, 60, 1, 0.1);
        query("select a from owners where id=?", 1002, 21, 1, 0.1);

        assertThat(answer().headline())
                .endsWith("The largest cause is likely N+1 queries at Visits.all (Visits.java:84): 4,002 in a slow"
                        + " request, 2 in a fast one.");
        assertThat(SearchAnswer.remedy(answer().details()).orElseThrow()).contains("join fetch");
    }

    @Test
    void aLoopThatCostsLessThanOtherCodeIsNamedBeneathTheHeadline() throws IOException {
        reachedFrom(99);
        query("select a from pets where id=?", 3000, 300, 1, 0.1);

        assertThat(answer().headline()).endsWith("The largest cause is ListResultsConsumer.read.");
        assertThat(SearchAnswer.remedy(answer().details())).isEmpty();
        List<String> lines = SearchText.lines(answer(), false);
        assertThat(lines).anyMatch(line -> line.matches(" +problem +likely N\\+1 queries at .*"));
        assertThat(lines).anyMatch(line -> line.matches(" +fix +Load them in one statement.*"));
    }

    @Test
    void asManyCallsThatTakeLongerAreASlowQuery() throws IOException {
        query("select a from pets where name like ?", 6, 390, 5, 1);

        assertThat(answer().headline())
                .contains("likely a slow query at Visits.all (Visits.java:84): 390 ms in a slow");
        assertThat(SearchAnswer.remedy(answer().details()).orElseThrow()).contains("EXPLAIN");
    }

    @Test
    void aFewQuickCallsHaveNoName() throws IOException {
        query("select a from pets where id=?", 4, 4, 1, 1);

        assertThat(new SearchProblems(answer().details()).all()).isEmpty();
    }
}
