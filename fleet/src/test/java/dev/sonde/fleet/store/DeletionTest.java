package dev.sonde.fleet.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sonde.common.InputException;
import dev.sonde.fleet.Made;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a store may delete, and what it must keep. */
class DeletionTest {
    @TempDir
    Path folder;

    private Store open(Path data, Duration later) throws IOException {
        Clock clock = Clock.offset(Clock.systemUTC(), later);
        return new Store(
                new StoreOptions(data, null, StoreOptions.QUERY_LIMIT, StoreOptions.MEMORY_BYTES, null, clock),
                warning -> {});
    }

    private Store withSegments(int count) throws IOException {
        Store store = open(folder, Duration.ZERO);
        for (int i = 0; i < count; i++) {
            store.append(Made.plain(i));
            store.flush();
        }
        return store;
    }

    private static void damageInside(Path file) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        Arrays.fill(bytes, 4, 200, (byte) 0xff);
        Files.write(file, bytes);
    }

    @Test
    void aFolderWithOtherContentsIsRefusedAndLeftAsItIs() throws IOException {
        Path log =
                Files.writeString(Files.createDirectory(folder.resolve("logs")).resolve("app.log"), "started\n");

        assertThatThrownBy(() -> open(folder, Duration.ZERO).close())
                .isInstanceOf(InputException.class)
                .hasMessageContaining("it holds logs, and no sonde-format");
        assertThat(log).hasContent("started");
        assertThat(folder.toFile().list()).containsExactly("logs");
    }

    @Test
    void collectorsThatStartTogetherShareANewDisk() throws Exception {
        Files.createDirectory(folder.resolve("lost+found"));
        CyclicBarrier together = new CyclicBarrier(4);
        Callable<Boolean> start = () -> {
            together.await();
            try (Store store = open(folder, Duration.ZERO)) {
                return store.folder().live().isEmpty();
            }
        };
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            for (Future<Boolean> started : threads.invokeAll(Collections.nCopies(4, start))) {
                assertThat(started.get()).isTrue();
            }
        } finally {
            threads.shutdown();
        }
    }

    @Test
    void aNewFolderIsClosedToOtherUsers() throws IOException {
        open(folder.resolve("data"), Duration.ZERO).close();

        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve("data"))))
                .endsWith("---");
    }

    @Test
    void aUsersFilesInsideTheFolderStay() throws IOException {
        List<Path> users = new ArrayList<>();
        try (Store store = withSegments(8)) {
            long merged = store.folder().live().get(0).id();
            for (String name : List.of(
                    "logs/app.log",
                    "logs/20250101.log",
                    "logs/1750000000000000000.log",
                    "segments/7.json",
                    "tables/steps/segment=7/rows.parquet",
                    "tables/steps/segment=" + merged + "/notes.txt")) {
                Files.createDirectories(folder.resolve(name).getParent());
                users.add(Files.writeString(folder.resolve(name), name.length() % 2 == 0 ? "short" : "long".repeat(9)));
            }
            users.add(Files.createFile(folder.resolve("logs/1.log")));
            store.flush();
            assertThat(store.compact()).isTrue();
        }
        try (Store later = open(folder, Duration.ofHours(2))) {
            later.compact();

            assertThat(later.folder().all()).hasSize(1);
            assertThat(Made.top(later).basis().uploads()).isEqualTo(8);
            assertThat(users).allMatch(Files::exists);
        }
    }

    @Test
    void theRowsOfALostManifestStay() throws IOException {
        Path rows;
        try (Store store = withSegments(1)) {
            long id = store.folder().live().get(0).id();
            rows = store.folder().file(SegmentTable.SAMPLES, id);
            Files.delete(folder.resolve("segments/" + id + ".json"));
        }
        try (Store later = open(folder, Duration.ofHours(2))) {
            later.compact();

            assertThat(rows).exists();
        }
    }

    @Test
    void aMergeGoesOnWithoutADamagedSource() throws IOException {
        try (Store store = withSegments(9)) {
            Path damaged = store.folder()
                    .file(SegmentTable.STEPS, store.folder().live().get(0).id());
            damageInside(damaged);

            store.compact();
            store.compact();

            assertThat(store.folder().live()).hasSize(1);
            assertThat(Made.top(store).basis().uploads()).isEqualTo(8);
            assertThat(damaged).exists();
        }
    }

    @Test
    void theSourcesOfADamagedMergeStayAndServe() throws IOException {
        try (Store store = withSegments(8)) {
            store.compact();
            damageInside(store.folder()
                    .file(SegmentTable.SAMPLES, store.folder().live().get(0).id()));
        }
        try (Store later = open(folder, Duration.ofMinutes(6))) {
            later.compact();

            assertThat(Made.top(later).totals().samples()).isEqualTo(24);
        }
    }
}
