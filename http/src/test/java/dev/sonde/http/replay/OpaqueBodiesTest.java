package dev.sonde.http.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sonde.common.InputException;
import dev.sonde.http.redact.Secrets;
import dev.sonde.http.request.Body;
import dev.sonde.http.request.Header;
import dev.sonde.http.request.Placeholders;
import dev.sonde.http.request.Request;
import dev.sonde.http.traffic.Origin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A password that has no name and no telling shape, in a body that is not text. */
class OpaqueBodiesTest {
    private static final String HEAD = """
            --b\r
            Content-Disposition: form-data; name="title"\r
            \r
            lamp\r
            --b\r
            Content-Disposition: form-data; name="file"\r
            \r
            """;

    @TempDir
    Path folder;

    static Stream<Arguments> bodies() {
        return Stream.of(
                Arguments.of("application/grpc", "", "\0\0\0\0\10\n\6sesame", ""),
                Arguments.of("application/proto", "", "\n\tsesame123", ""),
                Arguments.of("application/octet-stream", "", "\n\6sesame", ""),
                Arguments.of("application/x-unknown", "", "\221\246sesame", ""),
                Arguments.of("application/json", "", "\37\213\10sesame", ""),
                Arguments.of("multipart/form-data; boundary=b", HEAD, "\376\355\r\n\r\nsesame\0", "\r\n--b--\r\n"));
    }

    private static Request post(String type, String octets) {
        return new Request("POST", "http://localhost:1/a", List.of(new Header("Content-Type", type)), new Body(octets));
    }

    private static SavedInput input(Request... requests) {
        return new SavedInput(
                List.of(Stream.of(requests).map(SavedRequest::notSent).toList()));
    }

    private SavedInput savedAndRead(SavedInput input) {
        input.write(folder.resolve("saved.har"), Instant.EPOCH);
        return SavedInput.read(folder.resolve("saved.har")).input();
    }

    @ParameterizedTest
    @MethodSource("bodies")
    void noSavedInputHoldsItAndAReplaySendsIt(String type, String before, String opaque, String after)
            throws IOException {
        Request given = post(type, before + opaque + after);
        Request grown = given.withSecrets(Secrets.of(given).asGrown());
        SavedInput input = input(given, grown);
        SavedInput saved = savedAndRead(input);

        String name = "SONDE_FILE_OF_" + opaque.length() + "_BYTES";
        assertThat(saved.allRequests())
                .extracting(request -> request.body().octets())
                .containsOnly(before + "${" + name + "}" + after);

        SecretStore store = new SecretStore(folder.resolve("state"));
        store.keep(
                folder.resolve("saved.har"),
                input.secrets(new Origin("http", "localhost", 1), Map.of()),
                Instant.EPOCH);
        KeptSecrets kept =
                store.find(folder.resolve("saved.har"), Instant.EPOCH).orElseThrow();
        assertThat(kept.restore(saved, Map.of()).allRequests()).containsExactly(given, given);

        Path file = Files.write(folder.resolve("given bytes"), new Body(opaque).bytes());
        Request hidden = saved.allRequests().get(0);
        assertThat(new Placeholders(Map.of(name, file.toString())).fill(hidden)).isEqualTo(given);

        ProcessBuilder shell =
                new ProcessBuilder("sh", "-c", "curl() { cat; }; " + CurlLines.of(List.of(List.of(hidden))));
        shell.environment().put(name, file.toString());
        assertThat(Body.of(shell.start().getInputStream().readAllBytes())).isEqualTo(given.body());
    }

    @Test
    void twoBodiesOfOneSizeKeepApart() {
        SavedInput input = input(post("application/grpc", "\0a"), post("application/grpc", "\0b"));

        assertThat(input.secrets(new Origin("http", "localhost", 1), Map.of())
                        .restore(savedAndRead(input), Map.of())
                        .allRequests())
                .isEqualTo(input.allRequests());
    }

    @Test
    void controlCharactersThatTheSearchPutIntoTextStay() {
        Request given = post("text/plain", "lamp");
        Request grown = given.withSecrets(Secrets.of(given).asGrown()).withBody(new Body("la\0mp"));

        assertThat(savedAndRead(input(grown)).allRequests()).containsExactly(grown);
    }

    @Test
    void aVariableThatNamesNoFileIsRefused() {
        Request hidden = new Secrets().hide(post("application/grpc", "\0a"));

        assertThatThrownBy(() -> new Placeholders(Map.of("SONDE_FILE_OF_2_BYTES", folder.toString())).fill(hidden))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("SONDE_FILE_OF_2_BYTES does not name a readable file");
    }
}
