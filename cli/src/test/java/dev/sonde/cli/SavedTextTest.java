package dev.sonde.cli;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.sonde.app.Secret;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Text as Windows saves it gives what the clean text gives, and text that cannot be sent says why. */
class SavedTextTest {
    private static final List<Charset> CHARSETS = List.of(UTF_8, UTF_16LE, UTF_16BE);

    @TempDir
    Path folder;

    private Path marked(String name, String text, Charset charset) throws IOException {
        return Files.writeString(folder.resolve(name), "\uFEFF" + text.replace("\n", "\r\n"), charset);
    }

    static Stream<Arguments> files() {
        return Stream.of(
                arguments("requests", "/zoë\nPOST /b\n"),
                arguments("requests", "curl localhost/zoë\n"),
                arguments("requests", "::1 - - [x] \"GET /zoë HTTP/1.1\" 200 1\n"),
                arguments("requests", "{\"log\":{\"entries\":[{\"request\":{\"method\":\"GET\",\"url\":\"/zoë\"}}]}}"),
                arguments("requests", "{\"item\":[{\"request\":\"localhost/zoë\"}]}"),
                arguments("requests", "openapi: 3.0.0\npaths:\n  /zoë:\n    get: {}\n"),
                arguments(
                        "requests",
                        "<?xml version='1.0' encoding='UTF-8'?>\n<jmeterTestPlan><HTTPSampler>"
                                + "<stringProp name='HTTPSampler.path'>/zoë</stringProp></HTTPSampler></jmeterTestPlan>"),
                arguments("top", "main;zoë 3\nmain 1\n"),
                arguments("top", "java 1 [000] 1.5: 10 cycles:\n\t1f zoë (/lib/a.so)\n\t2f main (/lib/a.so)\n\n"),
                arguments("spec", "specification s { # zoë\n measure vm.gc.pause;\n}\n"));
    }

    @ParameterizedTest
    @MethodSource("files")
    void aByteOrderMarkNamesTheEncoding(String command, String text) throws IOException {
        Terminal clean = Terminal.sonde(command, Files.writeString(folder.resolve("file"), text));
        assertThat(clean.out()).as("%s", clean).contains("zoë");
        for (Charset charset : CHARSETS) {
            assertThat(Terminal.sonde(command, marked("file", text, charset)))
                    .as(charset.name())
                    .isEqualTo(clean);
        }
    }

    @Test
    void soItDoesForADataSetAndAToken() throws IOException {
        Path plan = Files.writeString(
                folder.resolve("plan"),
                "<jmeterTestPlan><CSVDataSet><stringProp name='filename'>rows</stringProp></CSVDataSet><HTTPSampler>"
                        + "<stringProp name='HTTPSampler.path'>/${name}</stringProp></HTTPSampler></jmeterTestPlan>");
        for (Charset charset : CHARSETS) {
            marked("rows", "name\nzoë\n", charset);
            assertThat(Terminal.sonde("requests", plan).out()).contains("/zoë");
            assertThat(Secret.read(marked("token", "hush\n", charset), "UNUSED"))
                    .isEqualTo("hush");
        }
    }

    @Test
    void aHeaderInCyrillicIsNamedWithItsRemedy() throws IOException {
        Path list = Files.writeString(folder.resolve("list"), "/a\n");
        Terminal typed =
                Terminal.sonde("replay", list, "--url", "http://localhost:1", "--dry-run", "--header", "X-City: Омск");
        assertThat(typed.exit()).isEqualTo(2);
        assertThat(typed.err()).contains("X-City", "beyond ASCII", "percent-encode");
        for (String text : List.of(
                "/a\nX-City: Омск\n",
                "/a\nX-City: Köln\n",
                "curl localhost/a -H 'X-City: Омск'",
                "{\"log\":{\"entries\":[{\"request\":{\"method\":\"GET\",\"url\":\"/a\","
                        + "\"headers\":[{\"name\":\"X-City\",\"value\":\"Омск\"}]}}]}}")) {
            Terminal run = Terminal.sonde("requests", Files.writeString(list, text));
            assertThat(run.out() + run.err()).contains("X-City", "beyond ASCII", "percent-encode");
        }
    }
}
