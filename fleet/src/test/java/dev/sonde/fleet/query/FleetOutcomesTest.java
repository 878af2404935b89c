package dev.sonde.fleet.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.sonde.diff.Comparison;
import dev.sonde.diff.DiffFinding;
import dev.sonde.diff.DiffOptions;
import dev.sonde.fleet.Made;
import dev.sonde.fleet.ingest.RefusedRequest;
import dev.sonde.fleet.ingest.UploadParser;
import dev.sonde.fleet.store.Store;
import dev.sonde.fleet.store.StoreOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FleetOutcomesTest {
    private static final String ROUTE = "GET /owners/{ownerId}";

    private long instances;
    private Store store;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        store = new Store(StoreOptions.of(folder), warning -> {});
    }

    @AfterEach
    void close() throws IOException {
        store.close();
    }

    /** Six instances, each with 1,000 executions of the route, beside a use case that never changes. */
    private void release(String release, String route, long samples, UnaryOperator<Made> outcomes) throws IOException {
        for (int i = 0; i < 6; i++) {
            store.append(outcomes.apply(new Made(release, instances++).useCase(route, 1000))
                    .samples(samples, "Main.serve", "Owners.show")
                    .samples(200, "Main.serve", "Owners.check")
                    .useCase("Jobs.run", 1000)
                    .samples(500, "Jobs.run")
                    .build());
        }
    }

    private Comparison compare(String before, String after) throws IOException {
        return Made.ask(
                store,
                fleet -> fleet.compare(
                        UploadScope.of("shop", before), UploadScope.of("shop", after), DiffOptions.DEFAULT));
    }

    @Test
    void topCountsStatusesAndGivesAPartialUseCaseNoLatency() throws IOException {
        release("1", "GET /whole", 100, made -> made.outcomes(30, 2));
        release("1", ROUTE, 100, made -> made.outcomes(0, 500));

        Top top = Made.top(store);

        assertThat(top.useCases())
                .extracting(
                        FleetUseCase::useCase,
                        FleetUseCase::partial,
                        one -> one.latency().p50Millis() != null,
                        one -> one.perOperation() != null,
                        one -> one.statuses() == null ? null : one.statuses().byWord())
                .containsExactlyInAnyOrder(
                        tuple("Jobs.run", false, true, true, null),
                        tuple("GET /whole", false, true, true, Map.of("2xx", 5820L, "5xx", 180L)),
                        tuple(ROUTE, true, false, false, Map.of("2xx", 6000L)));
        assertThat(top.warnings()).singleElement().asString().contains(ROUTE);
    }

    @Test
    void aQuickFailureIsNoImprovement() throws IOException {
        release("1", ROUTE, 1000, made -> made.outcomes(5, 0));
        release("2", ROUTE, 200, made -> made.outcomes(5, 0));
        release("3", ROUTE, 200, made -> made.outcomes(800, 0));

        assertThat(compare("1", "2").improvements())
                .extracting(DiffFinding::method)
                .containsExactly("Owners.show");
        Comparison failing = compare("1", "3");
        assertThat(failing.improvements()).isEmpty();
        assertThat(failing.warnings()).anyMatch(warning -> warning.contains("80% failed"));
    }

    @Test
    void aPathPairsWithItsTemplateAndIsJudgedUnlessItIsPartial() throws IOException {
        release("1", "GET /owners/{id}", 200, made -> made);
        release("2", ROUTE, 1000, made -> made.outcomes(0, 0));
        release("3", ROUTE, 1000, made -> made.outcomes(0, 500));

        Comparison whole = compare("1", "2");
        assertThat(whole.regressions())
                .extracting(DiffFinding::useCase, DiffFinding::method)
                .containsExactly(tuple(ROUTE, "Owners.show"));
        assertThat(whole.uncompared()).isEmpty();
        Comparison partial = compare("1", "3");
        assertThat(partial.regressions()).isEmpty();
        assertThat(partial.uncompared()).containsExactly(ROUTE);
    }

    @Test
    void impossibleOutcomesAreRefused() {
        for (Made made : List.of(
                new Made("1", 1).useCase(ROUTE, 10).outcomes(11, 0),
                new Made("1", 1).useCase(ROUTE, 10).outcomes(0, -1),
                new Made("1", 1).useCase(ROUTE, 10).outcomes(0, 0).outcomes(0, 0))) {
            byte[] body = made.build().toByteArray();
            assertThatThrownBy(() -> UploadParser.parse(body, Instant.ofEpochMilli(Made.START)))
                    .isInstanceOf(RefusedRequest.class);
        }
    }
}
