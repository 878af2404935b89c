package dev.sonde.fleet.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.fleet.Made;
import dev.sonde.fleet.store.SegmentTable;
import dev.sonde.fleet.store.Store;
import dev.sonde.fleet.store.StoreOptions;
import dev.sonde.wire.FleetWire;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SumsTest {
    private static final int UPLOADS = 2200;

    private static FleetWire.Upload upload(int i, int instances) {
        return new Made("1", 7919L * (i % instances) - 50_000)
                .with(upload -> upload.setSequence(1 + i / instances)
                        .setStartEpochMillis(Made.START + 1000L * i)
                        .setCohort(i % 5 == 0 ? "beta" : ""))
                .holding(i % 3 == 0 ? 0.5 : 0.25, i % 2 == 0 ? "A" : "B")
                .useCase("GET /a", 10 + i % 7)
                .step("A.run", 20 + i % 11, 10, 0, -1)
                .samples(1 + i % 4, "Main.main:1", "A.run:7")
                .useCase("GET /b", 3)
                .step("B.run", 3 + i % 13, 3, 0, -1)
                .samples(1 + i % 9, "Main.main:2", "B.run:" + i % 3)
                .build();
    }

    private static List<Top> answers(Store store) throws IOException {
        Instant half = Instant.ofEpochMilli(Made.START + 500L * UPLOADS);
        return Made.ask(
                store,
                fleet -> Stream.of(
                                UploadScope.of("shop", "1"),
                                UploadScope.of("shop", "1").inUseCase("GET /b"),
                                new UploadScope("shop", "1", "beta", null, null, null),
                                new UploadScope("shop", "1", null, null, half, null))
                        .map(scope -> fleet.top(scope, null, Top.Order.SELF, 10))
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(ints = {20, 1100})
    void mergingChangesNoAnswerEvenBesideARepeat(int instances, @TempDir Path folder) throws IOException {
        List<Top> before;
        try (Store store = new Store(StoreOptions.of(folder), warning -> {})) {
            for (int i = 0; i < UPLOADS; i++) {
                store.append(upload(i, instances));
                if (i == UPLOADS / 2) {
                    store.flush();
                }
            }
            before = answers(store);
        }
        Clock later = Clock.offset(Clock.systemUTC(), Duration.ofMinutes(11));
        try (Store merging = new Store(
                        new StoreOptions(
                                folder, null, StoreOptions.QUERY_LIMIT, StoreOptions.MEMORY_BYTES, null, later),
                        warning -> {});
                Store other = new Store(StoreOptions.of(folder), warning -> {})) {
            merging.compact();
            assertThat(merging.folder().live())
                    .singleElement()
                    .satisfies(segment -> assertThat(segment.rowsOf(SegmentTable.SAMPLE_SUMS))
                            .isBetween(1L, segment.rowsOf(SegmentTable.SAMPLES) / 4));
            assertThat(answers(merging)).isEqualTo(before);
            // Its segment is the older by its id, so the repeat is read from there and not from the sums.
            other.append(upload(3, instances));
            assertThat(answers(other)).isEqualTo(before);
        }
    }
}
