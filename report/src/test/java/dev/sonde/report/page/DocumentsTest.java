package dev.sonde.report.page;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sonde.common.InputException;
import dev.sonde.common.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The folder {@code version-1} holds a real search and comparison as the first release saved them. Never rewrite it. */
class DocumentsTest {
    private static final Path SAVED = Path.of("src/test/resources/version-1");

    @TempDir
    Path folder;

    private static JsonNode open(Path file) {
        return Json.RESULTS.valueToTree(Documents.open(file).content());
    }

    @Test
    void aSearchOfVersionOneOpensWholeWhereverItsFolderIsNow() {
        JsonNode search = open(SAVED.resolve("search"));

        assertThat(search.at("/bottlenecks/0/method").asText()).isEqualTo("subjects.Work.spin");
        assertThat(search.path("stacks").asText()).isNotEmpty();
        assertThat(search.path("headline").asText())
                .isEqualTo("1 of 6 requests is slow: 62.7 ms against 2.09 ms. The largest cause is Work.spin.");
        assertThat(search.path("findings").isArray()).isTrue();
        assertThat(search.path("commands"))
                .hasSameSizeAs(search.path("inputs"))
                .allMatch(input -> input.path("curl").asText().contains("/spin?ms=60"));
    }

    @Test
    void aComparisonOfVersionOneOpensWithOrWithoutItsProfiles() throws IOException {
        assertThat(open(SAVED.resolve("diff/diff.json")).path("stacks").asText())
                .isNotEmpty();

        // As PowerShell's redirection saves it.
        Path alone = Files.writeString(
                folder.resolve("diff.json"),
                Files.readString(SAVED.resolve("diff/diff.json")).replace("\n", "\r\n"),
                UTF_16);
        assertThat(open(alone).at("/regressions/0/method").asText()).isEqualTo("app.Shop.parse");
        assertThat(open(alone).has("stacks")).isFalse();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{\"log\": {}} | not that of sonde search",
                "{\"format\": 2, \"kind\": \"search\"} | has format 2",
                "{\"format\": 1, \"kind\": \"diff\"} | lacks the list \"regressions\"",
                "{\"format\": 1, \"ki | damaged JSON at line 1"
            })
    void otherJsonGetsItsCause(String json, String cause) throws IOException {
        Path file = Files.writeString(folder.resolve("some.json"), json);

        assertThatExceptionOfType(InputException.class)
                .isThrownBy(() -> open(file))
                .withMessageContaining(cause);
    }
}
