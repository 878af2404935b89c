package dev.sonde.search.baseline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sonde.common.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BaselineTest {
    private static final Work WORK = new Work(10_000, 4, 1, 1_000_000);

    @TempDir
    Path folder;

    private Baseline read(String text) throws IOException {
        return Baseline.read(Files.writeString(folder.resolve("baseline.json"), text));
    }

    @Test
    void allowsALittleMoreWorkButNoFurtherQuery() {
        Path file = folder.resolve("saved.json");
        Baseline.of(WORK, List.of("app")).write(file);
        Baseline baseline = Baseline.read(file);

        assertThat(baseline.include()).containsExactly("app");
        assertThat(baseline.failures(new Work(10_500, 4, 1, 1_100_000))).isEmpty();
        assertThat(baseline.failures(new Work(20_000, 5, 2, 2_000_000)))
                .hasSize(4)
                .first()
                .isEqualTo("5 queries are over the budget of 4.");
    }

    /** The first is version 1 as it was released. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"format\" : 1, \"include\" : [ ], \"calls\" : 11100, \"queries\" : 3, \"httpCalls\" : 1, \"allocatedBytes\" : 1300000}",
                "\uFEFF{\r\n\"Format\": 1, // edited\r\n\"QUERIES\": \"3\",\r\n}\r\n\r\n"
            })
    void readsAFileAsItIsSavedOrEdited(String text) throws IOException {
        assertThat(read(text).failures(WORK)).containsExactly("4 queries are over the budget of 3.");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "null",
                "{\"format\":1,\"calls\":164.770}",
                "{\"format\":1,\"calls\":1,\"queries\":\"\"}",
                "[]",
                "{\"format\":1}",
                "{\"format\":2,\"calls\":1}",
                "{\"format\":1,\"querys\":3}",
                "{\"format\":1,\"calls\":-1}",
                "{\"format\":1,\"calls\":\"1,000\"}"
            })
    void refusesAFileThatWouldGateNothing(String text) {
        assertThatThrownBy(() -> read(text)).isInstanceOf(InputException.class).hasMessageContaining("baseline.json");
    }
}
