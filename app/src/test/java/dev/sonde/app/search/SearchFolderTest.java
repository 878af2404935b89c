package dev.sonde.app.search;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.http.replay.SavedInput;
import dev.sonde.http.replay.SavedRequest;
import dev.sonde.http.request.Header;
import dev.sonde.http.request.Placeholders;
import dev.sonde.http.request.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SearchFolderTest {
    @TempDir
    Path dir;

    private final List<String> warnings = new ArrayList<>();

    private SearchFolder open() {
        return new SearchFolder(dir, List.of(), name -> false, warnings::add);
    }

    @Test
    void theLogLosesTheRequestsSecretsAndNothingElse() throws IOException {
        Request request = Placeholders.declared(Request.get("/a?token=blue%2Fbird&q=ordinary&pw=${PW}")
                .withHeaders(List.of(new Header("Cookie", "a=redbird; b=greenbird"))));
        // The first secret lies across the end of the first megabyte.
        String start = "\u00ff\r\n" + "x".repeat((1 << 20) - 7);
        try (SearchFolder folder = open()) {
            folder.logSecrets().add(List.of(request), Map.of("PW_1", "open sesame", "PWD", "/home/ann"));
            Files.writeString(
                    folder.log(),
                    start + "blue%2Fbird blue/bird\nordinary greenbird open%20sesame /home/ann",
                    ISO_8859_1);
        }
        assertThat(Files.readString(dir.resolve("target.log"), ISO_8859_1))
                .isEqualTo(start + "*** ***\nordinary *** *** /home/ann");
        try (SearchFolder again = open()) {
            assertThat(again.log()).hasFileName("target.log");
        }
        assertThat(warnings).isEmpty();
    }

    @Test
    void anEarlierSearchsInputsStayUntilThereIsSomethingToSave() {
        SavedInput input = new SavedInput(List.of(List.of(SavedRequest.notSent(Request.get("http://localhost/a")))));
        try (SearchFolder first = open()) {
            first.save("slow-1", input);
            first.save("slow-2", input);
        }
        try (SearchFolder second = open()) {
            assertThat(dir.resolve("slow-2.har")).exists();

            assertThat(second.save("slow-1", input)).endsWith("slow-1.har");
            assertThat(dir.resolve("slow-2.har")).doesNotExist();
        }
    }
}
