package dev.sonde.http.replay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.http.request.Body;
import dev.sonde.http.request.Header;
import dev.sonde.http.request.Request;
import dev.sonde.http.secret.KnownSecrets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Gives the lines to a real shell, in which {@code curl} is a function that prints what it gets. */
class CurlLinesTest {
    private static final String URL = "http://127.0.0.1:1/a";

    @TempDir
    Path folder;

    private List<String> wordsOf(Request request) throws Exception {
        String lines = CurlLines.of(List.of(List.of(request)));
        assertThat(lines).doesNotContain("hunter2").doesNotContainPattern("[\\p{Cc}&&[^\\n]]");
        Path script = Files.writeString(
                folder.resolve("lines.sh"), "curl() { printf '%s\\0' \"$@\"; od -An -tx1; }\n" + lines + "\n");
        ProcessBuilder shell = new ProcessBuilder("sh", script.toString()).directory(folder.toFile());
        shell.environment().put("SONDE_AUTHORIZATION", "from the environment");
        Process process = shell.start();
        process.getOutputStream().close();
        String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).isZero();
        assertThat(folder.resolve("ran")).doesNotExist();
        return List.of(printed.split("\0", -1));
    }

    @Test
    void strangersTextStaysTextAndSecretsComeFromTheEnvironment() throws Exception {
        String hostile = "'; touch ran; echo \"$(touch ran)`touch ran`${HOME}\\";
        List<Header> headers = List.of(new Header("X-Note", hostile), new Header("Authorization", "Bearer hunter2"));

        Request grown = new Request("POST", URL + "?q='$(id)'", headers, Body.of("@" + hostile + "\r\n\033[2J"))
                .withSecrets(KnownSecrets.NONE.asGrown());

        assertThat(wordsOf(grown))
                .containsSubsequence(
                        "-X",
                        "POST",
                        "--url",
                        URL + "?q='$(id)'",
                        "X-Note: " + hostile,
                        "Authorization: Bearer from the environment",
                        "--data-raw",
                        "@" + hostile + "\r\n\033[2J");
    }

    @Test
    void textThatHasGrownAZeroGoesThroughAPipe() throws Exception {
        Request grown = new Request("PUT", URL, List.of(), Body.of("\0'")).withSecrets(KnownSecrets.NONE.asGrown());

        assertThat(wordsOf(grown)).endsWith("--data-binary", "@-", " 00 27\n");
    }
}
