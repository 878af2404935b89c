package dev.sonde.report.page;

import static dev.sonde.report.page.Documents.JSON;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpServer;
import dev.sonde.common.InputException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SearchDocumentTest {
    private static final String TARGET = "/find?q=" + "a".repeat(65_536);
    private static final String BODY = "it's $(x)\n".repeat(6554);

    @TempDir
    Path folder;

    /** The page's view of a search whose one input repeats a large request. */
    private JsonNode page(String origin, int requests) throws IOException {
        ObjectNode har = JSON.createObjectNode();
        ObjectNode result = saved();
        ObjectNode input = result.putArray("inputs").addObject().put("file", "slow-1.har");
        for (int i = 0; i < requests; i++) {
            ObjectNode request = har.withArray("/log/entries").addObject().putObject("request");
            request.put("method", "POST").put("url", origin + TARGET);
            input.withArray("/requests").add(request.deepCopy());
            request.putObject("postData").put("mimeType", "text/plain").put("text", BODY);
        }
        JSON.writeValue(folder.resolve("slow-1.har").toFile(), har);
        return page(result);
    }

    private JsonNode page(ObjectNode result) {
        return SearchDocument.of(result, folder.resolve("result.json"), folder);
    }

    private static ObjectNode saved() throws IOException {
        return (ObjectNode) JSON.readTree(
                Path.of("src/test/resources/version-1/search/result.json").toFile());
    }

    @Test
    void aLongUrlIsShortenedForReadingAndItsCurlLineSendsAllOfIt() throws Exception {
        assumeTrue(
                "true".equals(System.getenv("CI"))
                        || new ProcessBuilder("sh", "-c", "command -v curl")
                                        .start()
                                        .waitFor()
                                == 0,
                "There is no curl on the PATH.");
        List<String> received = new CopyOnWriteArrayList<>();
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            received.add(exchange.getRequestURI()
                    + new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            exchange.sendResponseHeaders(204, -1);
            exchange.close();
        });
        server.start();
        try {
            JsonNode page = page("http://127.0.0.1:" + server.getAddress().getPort(), 2);
            Files.writeString(
                    folder.resolve("input.sh"),
                    page.at("/commands/slow-1.har/curl").asText());
            Process shell = new ProcessBuilder("sh", "input.sh")
                    .directory(folder.toFile())
                    .start();

            assertThat(shell.waitFor()).isZero();
            assertThat(received).containsExactly(TARGET + BODY, TARGET + BODY);
            assertThat(page.at("/inputs/0/requests/0/url").asText())
                    .hasSizeLessThan(200)
                    .endsWith(" characters)");
        } finally {
            server.stop(0);
        }
    }

    @Test
    void aSearchedMethodHasNoCommands() throws IOException {
        assertThat(page("http://127.0.0.1:1", 1).path("commands")).hasSize(1);
        ObjectNode result = saved().put("subject", "app.Parser.parse");

        assertThat(page(result).path("commands")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"/footing", "/ended", "/unit", "/bottlenecks/0/method", "/inputs/0/file"})
    void aResultWithoutWhatTheHeadlineOrACommandNeedsIsBadInput(String field) throws IOException {
        ObjectNode result = saved();
        int slash = field.lastIndexOf('/');
        ((ObjectNode) result.at(field.substring(0, slash))).remove(field.substring(slash + 1));

        assertThatExceptionOfType(InputException.class)
                .isThrownBy(() -> page(result))
                .withMessageContaining("result.json is not whole");
    }

    @Test
    void anInputOfMegabytesHasOnlyItsReplayCommand() throws IOException {
        JsonNode input = page("http://127.0.0.1:1", 20).at("/commands/slow-1.har");

        assertThat(input.has("curl")).isFalse();
        assertThat(input.path("replay").asText()).startsWith("sonde replay ");
    }
}
