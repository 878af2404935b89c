package dev.sonde.fleet.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sonde.fleet.Made;
import dev.sonde.fleet.detail.DetailSetting;
import dev.sonde.fleet.store.Segment;
import dev.sonde.fleet.store.SegmentTable;
import dev.sonde.fleet.store.Store;
import dev.sonde.fleet.store.StoreOptions;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The shop has two segments of one upload each, of which the first is damaged. The bank has one. */
class DamagedFolderTest {
    @TempDir
    Path data;

    private final List<String> printed = new CopyOnWriteArrayList<>();
    private final List<String> headers = new CopyOnWriteArrayList<>();
    private Segment first;
    private Collector collector;
    private CollectorClient client;

    @BeforeEach
    void fill() throws IOException {
        try (Store store = new Store(StoreOptions.of(data), printed::add)) {
            store.append(Made.plain(1));
            store.flush();
            first = store.folder().live().get(0);
            store.append(Made.plain(2));
            store.append(Made.plain(3).toBuilder().setApp("bank").build());
        }
    }

    private void start() throws IOException {
        collector = new Collector(
                StoreOptions.of(data),
                Access.local(0),
                (question, fleet, overview, levels) -> new byte[0],
                notice -> {},
                printed::add);
        client = new CollectorClient(collector.url().toString(), "", headers::add);
    }

    @AfterEach
    void stop() throws IOException {
        if (collector != null) {
            collector.close();
        }
    }

    private JsonNode ask(String path, String app) {
        return client.get(path, List.of(Map.entry("app", app)), JsonNode.class);
    }

    private String metrics() {
        return new String(client.bytes("/metrics", List.of()), StandardCharsets.UTF_8);
    }

    private Path file(SegmentTable table) {
        return data.resolve("tables/" + table.sqlName() + "/segment=" + first.id() + "/rows.parquet");
    }

    private Path manifest() {
        return data.resolve("segments/" + first.id() + ".json");
    }

    private void assertSetAside(Path file) {
        String name = data.relativize(file).toString();
        assertThat(ask("/api/top", "shop").path("uploads").asInt()).isEqualTo(1);
        assertThat(ask("/api/top", "bank").path("uploads").asInt()).isEqualTo(1);
        for (String route : List.of("top", "use-cases", "paths", "coverage", "releases")) {
            assertThat(ask("/api/" + route, "shop").path("warnings").toString())
                    .as(route)
                    .contains(name);
        }
        client.bytes("/api/pprof", List.of(Map.entry("app", "shop")));
        assertThat(headers).singleElement().asString().contains(name);
        assertThat(metrics()).contains("\nsonde_segments_set_aside 1\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{\"id\":", "null", "{}"})
    void aDamagedManifestCostsOnlyItsSegment(String content) throws IOException {
        Files.writeString(manifest(), content);
        start();

        assertSetAside(manifest());
        assertThat(printed).anyMatch(line -> line.contains(first.id() + ".json"));
        assertThat(manifest()).hasContent(content);
    }

    @Test
    void aMissingManifestIsNamed() throws IOException {
        Files.delete(manifest());
        start();

        assertSetAside(manifest());
    }

    @ParameterizedTest
    @EnumSource(names = {"UPLOADS", "SAMPLES", "SLICES", "METHODS"})
    void aCutFileIsLeftOutUntilItIsRestored(SegmentTable table) throws IOException {
        byte[] whole = Files.readAllBytes(file(table));
        Files.write(file(table), Arrays.copyOf(whole, whole.length / 2));
        start();

        assertSetAside(file(table));
        assertThat(ask("/api/top", "shop").path("warnings").toString()).contains("1 upload of shop 1, from 2025-06-15");
        assertThat(ask("/api/top", "bank").path("warnings")).isEmpty();

        Files.write(file(table), whole);

        assertThat(ask("/api/top", "shop").path("uploads").asInt()).isEqualTo(2);
        assertThat(metrics()).contains("\nsonde_segments_set_aside 0\n");
    }

    @Test
    void aFileThatGoesWhileTheCollectorRunsCostsNoAnswer() throws IOException {
        start();
        assertThat(ask("/api/top", "shop").path("uploads").asInt()).isEqualTo(2);

        Files.delete(file(SegmentTable.STACKS));

        assertSetAside(file(SegmentTable.STACKS));
    }

    @Test
    void damageInsideAFileIsFoundByTheQueryThatMeetsIt() throws IOException {
        byte[] bytes = Files.readAllBytes(file(SegmentTable.SAMPLES));
        Arrays.fill(bytes, 4, 200, (byte) 0xff);
        Files.write(file(SegmentTable.SAMPLES), bytes);
        start();

        assertSetAside(file(SegmentTable.SAMPLES));
        assertThat(file(SegmentTable.SAMPLES)).hasBinaryContent(bytes);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "null", "{}", "{\"rules\":{\"shop\":null}}"})
    void damagedSettingsStopNothingAndAreKept(String content) throws IOException {
        Path settings = Files.writeString(data.resolve("detail.json"), content);
        start();

        assertThat(ask("/api/top", "shop").path("uploads").asInt()).isEqualTo(2);
        assertThat(ask("/api/detail", "shop").path("warnings").toString()).contains("detail.json");
        assertThat(metrics()).contains("\nsonde_detail_damaged 1\n");
        assertThatThrownBy(() -> client.setDetail("shop", new DetailSetting(null, null, 0.5, null, null, false)))
                .hasMessageContaining("detail.json");
        assertThat(settings).hasContent(content);
    }
}
