package dev.sonde.fleet.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.sonde.common.InputException;
import dev.sonde.fleet.Made;
import dev.sonde.fleet.store.Store;
import dev.sonde.fleet.store.StoreOptions;
import dev.sonde.wire.CodeHash;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EstimatesTest {
    private static final UploadScope SHOP = UploadScope.of("shop", "1");

    private Store store;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        store = new Store(StoreOptions.of(folder), warning -> {});
    }

    @AfterEach
    void close() throws IOException {
        store.close();
    }

    private Top.Row row(String method) throws IOException {
        return Made.top(store).methods().stream()
                .filter(row -> row.method().equals(method))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void aCohortAtFullDetailWeighsNoMoreThanItsExecutions() throws IOException {
        for (int i = 0; i < 40; i++) {
            store.append(new Made("1", i)
                    .holding(0.25, i % 4 == 0 ? "A" : "Other")
                    .useCase("u", 100)
                    .step("A.run", 100, 100, 0, -1)
                    .build());
        }
        for (int i = 40; i < 50; i++) {
            store.append(new Made("1", i)
                    .with(upload -> upload.setCohort("testers"))
                    .useCase("u", 100)
                    .step("A.run", 1100, 100, 0, -1)
                    .build());
        }

        Top.Row row = row("A.run");

        assertThat(row.counted().calls()).isEqualTo(40 * 100 + 10 * 1100);
        assertThat(row.counted().callsLow()).isLessThan(row.counted().calls());
        assertThat(row.counted().callsPartial()).isFalse();
    }

    @Test
    void aSliceThatHeldAMethodAndSawNoCallCounts() throws IOException {
        store.append(new Made("1", 1)
                .holding(0.5, "A")
                .useCase("u", 100)
                .step("A.run", 100, 100, 0, -1)
                .build());
        store.append(new Made("1", 2).holding(0.5, "A").useCase("u", 100).build());
        store.append(new Made("1", 3)
                .holding(0.5, "B")
                .useCase("u", 200)
                .useCase("rare", 1)
                .build());

        assertThat(row("A.run"))
                .extracting(one -> one.counted().calls(), one -> one.counted().callsPartial())
                .containsExactly(200L, true);
    }

    @Test
    void theIntervalIsStudentsOverTheInstances() throws IOException {
        int[] calls = {90, 100, 110, 100};
        for (int i = 0; i < calls.length; i++) {
            store.append(new Made("1", i)
                    .useCase("u", 10)
                    .step("A.run", calls[i], 10, 0, -1)
                    .build());
        }

        double margin = Math.exp(3.182 * Math.sqrt(200.0 / 3 / 4) / 100);
        assertThat(row("A.run"))
                .extracting(
                        one -> one.counted().callsLow(), one -> one.counted().callsHigh())
                .containsExactly(Math.round(400 / margin), Math.round(400 * margin));
    }

    @Test
    void oneInstanceGivesNoIntervalAndRecursionCountsOnce() throws IOException {
        store.append(new Made("1", 1)
                .useCase("u", 10)
                .step("A.run", 30, 10, 0, -1)
                .samples(2, "A.run:1", "A.run:2", "B.run")
                .build());

        assertThat(row("A.run"))
                .extracting(
                        one -> one.counted().calls(),
                        one -> one.counted().callsLow(),
                        one -> one.innermost().self(),
                        Top.Row::inclusive)
                .containsExactly(30L, null, 0.0, 2e7);
    }

    @Test
    void coverageNamesTheClassesThatNoSliceHeld() throws IOException {
        store.append(new Made("1", 1)
                .holding(0.01, "A")
                .useCase("u", 10)
                .samples(1, "A.run", "B.run")
                .build());

        Coverage coverage = Made.ask(store, fleet -> fleet.coverage(SHOP));

        assertThat(coverage.uncovered()).containsExactly(new Coverage.Code("B", 1));
        assertThat(coverage.covered()).isEqualTo(1.0 / CodeHash.BUCKETS);
    }

    @Test
    void pathsThroughASwitchAreRebuiltFromPairs() throws IOException {
        List<String> classes = List.of("A", "B", "C", "D");
        int instance = 0;
        for (String one : classes) {
            for (String two : classes.subList(classes.indexOf(one) + 1, classes.size())) {
                // A in a half, B and D in a quarter each, and C after half of the Bs.
                store.append(new Made("1", instance++)
                        .holding(0.5, one, two)
                        .useCase("u", 64)
                        .step("A.run", 32, 32, 0, 0xFFFFFFFFL)
                        .step("B.run", 16, 16, 0, 0xFFFFL << 32)
                        .step("C.run", 8, 8, one.equals("B") ? 1 : 0, 0xFFL << 32)
                        .step("D.run", 16, 16, 0, 0xFFFFL << 48)
                        .build());
            }
        }

        Usage usage = Made.ask(store, fleet -> fleet.usage(SHOP));

        assertThat(usage.paths())
                .extracting(way -> String.join(" ", way.steps()), way -> Math.round(1000 * way.probability()))
                .containsExactlyInAnyOrder(
                        tuple("A.run", 500L), tuple("D.run", 250L), tuple("B.run", 125L), tuple("B.run C.run", 125L));
        assertThat(usage.together().get(0))
                .extracting(
                        Usage.Together::first,
                        Usage.Together::then,
                        Usage.Together::probability,
                        Usage.Together::reverse)
                .containsExactly("B.run", "C.run", 0.5, 1.0);
    }

    @Test
    void stacksJoinStepsThatNoSliceHeldTogether() throws IOException {
        for (String held : List.of("B", "C")) {
            store.append(new Made("1", held.charAt(0))
                    .holding(0.5, held)
                    .useCase("u", 64)
                    .step("B.run", 32, 32, 0, 1)
                    .step("C.run", 8, 8, 0, 1)
                    .samples(1, "B.run", "C.run")
                    .build());
        }

        Usage usage = Made.ask(store, fleet -> fleet.usage(SHOP));

        assertThat(usage.paths())
                .contains(new Usage.Way(List.of("B.run", "C.run"), 0.125))
                .noneMatch(way -> way.steps().equals(List.of("C.run")));
    }

    @Test
    void whatIsMissingIsNamedWithWhatThereIs() throws IOException {
        store.append(Made.plain(1));

        Map.of(
                        UploadScope.of("shoq", null),
                        "It has: shop.",
                        UploadScope.of("shop", "2"),
                        "It has: 1.",
                        SHOP.inUseCase("GET /b"),
                        "It has: GET /a.",
                        new UploadScope("shop", null, null, null, Instant.now(), null),
                        "Widen the time range")
                .forEach((scope, hint) -> assertThatThrownBy(
                                () -> Made.ask(store, fleet -> fleet.top(scope, null, Top.Order.SELF, 1)))
                        .isInstanceOf(InputException.class)
                        .hasMessageContaining(hint));
    }
}
