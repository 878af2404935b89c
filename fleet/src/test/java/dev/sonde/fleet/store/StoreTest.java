package dev.sonde.fleet.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.sonde.common.InputException;
import dev.sonde.fleet.Made;
import dev.sonde.fleet.detail.DetailLevels;
import dev.sonde.fleet.detail.DetailSetting;
import dev.sonde.fleet.query.Fleet;
import dev.sonde.fleet.query.Top;
import dev.sonde.fleet.query.UploadScope;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoreTest {
    @TempDir
    Path folder;

    private final List<String> warnings = new ArrayList<>();

    private Store open(Path data) throws IOException {
        return new Store(StoreOptions.of(data), warnings::add);
    }

    private Store openAt(Instant now, Duration retention) throws IOException {
        return new Store(
                new StoreOptions(
                        folder,
                        retention,
                        StoreOptions.QUERY_LIMIT,
                        StoreOptions.MEMORY_BYTES,
                        null,
                        Clock.fixed(now, ZoneOffset.UTC)),
                warnings::add);
    }

    @Test
    void aRepeatCountsOnceWhereverItArrives() throws IOException {
        Path odd = folder.resolve("it's [a*] x=1?");
        try (Store one = open(odd);
                Store two = open(odd)) {
            one.append(Made.plain(1));
            one.append(Made.plain(1));
            one.flush();
            one.append(Made.plain(1));
            two.append(Made.plain(1));
            two.append(Made.plain(2));
            two.flush();

            Top top = Made.top(one);

            assertThat(List.of(
                            top.basis().uploads(),
                            top.totals().samples(),
                            top.useCases().get(0).count(),
                            top.methods().get(0).counted().calls()))
                    .containsExactly(2L, 6L, 20L, 40L);
        }
    }

    private byte[] logOfThree() throws IOException {
        try (Store store = open(folder.resolve("source"))) {
            for (int i = 1; i <= 3; i++) {
                store.append(Made.plain(i));
            }
            return Files.readAllBytes(DataFolder.list(store.folder().logs()).get(0));
        }
    }

    @Test
    void aDeadCollectorsLogIsReadUpToItsTornRecord() throws IOException {
        byte[] log = logOfThree();
        try (Store store = open(folder.resolve("data"))) {
            Files.write(store.folder().logs().resolve("1.log"), Arrays.copyOf(log, log.length - 5));

            assertThat(Made.top(store).basis().uploads()).isEqualTo(2);
            assertThat(store.folder().logs()).isEmptyDirectory();
            assertThat(warnings).isEmpty();
        }
    }

    @Test
    void aDamagedRecordCostsOnlyItselfAndIsKept() throws IOException {
        byte[] log = logOfThree();
        log[log.length / 2] ^= 1;
        try (Store store = open(folder.resolve("data"))) {
            Files.write(store.folder().logs().resolve("1.log"), log);

            assertThat(Made.top(store).basis().uploads()).isEqualTo(2);
            assertThat(store.folder().logs().resolve("1.log.damaged")).hasBinaryContent(log);
            assertThat(warnings).singleElement().asString().contains("damaged record");
        }
    }

    @Test
    void compactionChangesNoAnswerAndKeepsFilesForRunningQueries() throws IOException {
        try (Store store = open(folder)) {
            for (int i = 0; i < 9; i++) {
                store.append(Made.plain(i));
                store.append(Made.plain(i + 1));
                store.flush();
            }
            Top before = Made.top(store);
            try (Fleet running = new Fleet(store)) {
                assertThat(store.compact()).isTrue();
                assertThat(store.compact()).isFalse();

                assertThat(running.top(UploadScope.of("shop", null), null, Top.Order.SELF, 100))
                        .isEqualTo(before);
            }
            assertThat(store.folder().live())
                    .singleElement()
                    .satisfies(segment ->
                            assertThat(segment.rowsOf(SegmentTable.SAMPLES)).isEqualTo(10));
            assertThat(Made.top(store)).isEqualTo(before);
        }
        try (Store later = openAt(Instant.now().plus(Duration.ofMinutes(6)), null)) {
            later.compact();

            assertThat(later.folder().withFiles()).hasSize(1);
            assertThat(Made.top(later).basis().uploads()).isEqualTo(10);
        }
    }

    @Test
    void oldUploadsAndTheFilesOfACrashAreDeleted() throws IOException {
        Instant now = Instant.now();
        try (Store store = openAt(now, Duration.ofDays(7))) {
            store.append(Made.plain(1));
            store.append(Made.plain(2).toBuilder()
                    .setStartEpochMillis(now.toEpochMilli())
                    .build());
            store.flush();
            long unfinished = Segment.newId(now.toEpochMilli());
            store.folder().begin(unfinished);
            Path cut = store.folder().file(SegmentTable.STEPS, unfinished);
            Files.createDirectories(cut.getParent());
            Files.writeString(cut, "PAR1");
            store.compact();

            assertThat(Made.top(store).basis().uploads()).isEqualTo(1);
            assertThat(store.folder().withFiles()).hasSize(3);
        }
        try (Store later = openAt(now.plus(Duration.ofHours(2)), Duration.ofDays(7))) {
            later.compact();

            assertThat(later.folder().all()).hasSize(1);
            assertThat(later.folder().withFiles()).hasSize(1);
        }
    }

    @Test
    void aDamagedLengthIsNotTakenForATornRecord() throws IOException {
        byte[] log = logOfThree();
        log[log.length / 3] = 1;
        try (Store store = open(folder.resolve("data"))) {
            Files.write(store.folder().logs().resolve("1.log"), log);
            store.flush();

            assertThat(store.folder().logs().resolve("1.log.damaged")).hasBinaryContent(log);
        }
    }

    @Test
    void totalsMayPassSixtyFourBits() throws IOException {
        try (Store store = open(folder)) {
            Made made = new Made("1", 1).useCase("u", 1);
            IntStream.range(0, 1000).forEach(line -> made.samples(1_000_000_000, "A.run:" + line));
            store.append(made.build());

            assertThat(Made.top(store).methods().get(0).inclusive()).isCloseTo(1e19, withinPercentage(1e-6));
        }
    }

    @Test
    void onlyOneCollectorCompacts() throws IOException {
        try (Store store = open(folder)) {
            for (int i = 0; i < 8; i++) {
                store.append(Made.plain(i));
                store.flush();
            }
            try (LockedFile other = LockedFile.attempt(store.folder().root().resolve("compaction.lock"), true)) {
                assertThat(other).isNotNull();
                assertThat(store.compact()).isFalse();
            }
            assertThat(store.compact()).isTrue();
        }
    }

    @Test
    void aNewerFormatIsRefused() throws IOException {
        Files.writeString(folder.resolve("sonde-format"), "2\n");

        assertThatThrownBy(() -> open(folder))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("Use a newer Sonde");
    }

    /** A folder as a killed collector left it: one upload and a code table in Parquet, one upload in the log, and a setting. */
    @Test
    void formatOneOpensWhole() throws IOException {
        Path saved = Path.of("src/test/resources/format-1");
        try (Stream<Path> files = Files.walk(saved)) {
            for (Path file : files.toList()) {
                Files.copy(file, folder.resolve("data").resolve(saved.relativize(file)));
            }
        }
        try (Store store = open(folder.resolve("data"))) {
            Top top = Made.top(store);

            assertThat(top.useCases())
                    .singleElement()
                    .satisfies(useCase -> assertThat(useCase.count()).isEqualTo(20));
            assertThat(top.methods().get(0))
                    .extracting(
                            Top.Row::method,
                            one -> one.innermost().self(),
                            one -> one.counted().calls(),
                            Top.Row::file)
                    .containsExactly("A.run", 6e7, 40L, "A.java");
            assertThat(top.warnings()).containsExactly("1 ticks of the agent failed.");
            assertThat(new DetailLevels(store.folder().root(), Clock.systemUTC())
                            .of("shop")
                            .rules())
                    .containsExactly(new DetailSetting("beta", null, 0.5, null, null, false));
        }
    }
}
