package dev.sonde.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A file that the user names as the output is replaced only by one of its own kind. */
class NamedOutputsTest {
    private static final Path RECORDING =
            Path.of("../profile/src/test/resources/dev/sonde/profile/recording/version-1.sonde");
    private static final List<String> USERS_FILES = List.of(
            "Buy milk\n",
            "<!doctype html>\n<html><head><title>My shop</title></head></html>\n",
            "\"name\",\"price\"\r\n\"tea\",3\r\n",
            "{\"format\":1,\"samples\":3,\"methods\":[{\"calls\":2}]}\n",
            "GET /a \"Mozilla/5.0 (X11; Linux)\" 200\nGET /b \"curl\" 404\n",
            "2024-notes.txt\0\0\0\0\0\0\0\0");

    @TempDir
    Path folder;

    private Path in;
    private Path out;

    @BeforeEach
    void copyRecording() throws IOException {
        in = Files.copy(RECORDING, folder.resolve("in.sonde"));
        out = folder.resolve("out");
    }

    private Terminal run(String command, Path output) {
        return Terminal.sonde(Stream.of(command.split(" "))
                .map(word -> word.equals("IN") ? in : word.equals("OUT") ? output : word)
                .toArray());
    }

    @Test
    void aShellsPatternAfterOutCostsNoRecording() throws IOException {
        Path first = Files.copy(RECORDING, folder.resolve("a1.sonde"));

        Terminal report = run("report --out OUT IN", first);

        assertThat(first).hasSameBinaryContentAs(RECORDING);
        assertThat(report.exit()).isEqualTo(2);
        assertThat(report.err()).contains("a1.sonde exists and is not a report of Sonde's");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "report IN --out OUT",
                "diff --before IN --after IN --report OUT",
                "mine IN --report OUT",
                "export IN --to pprof --out OUT",
                "export IN --to collapsed --out OUT",
                "export IN --to trace --out OUT",
                "export IN --to csv --out OUT",
                "export IN --to graphs --out OUT",
                "record --out OUT -- false"
            })
    void aFileOfAnotherKindIsRefusedUnderItsNameAndThroughALink(String command) throws IOException {
        Path link = Files.createSymbolicLink(folder.resolve("link"), out.getFileName());
        for (String content : USERS_FILES) {
            Files.writeString(out, content);
            for (Path name : List.of(out, link)) {
                Terminal refused = run(command, name);

                assertThat(out).content().isEqualTo(content);
                assertThat(refused.err()).contains(name + " exists and is not ");
                assertThat(refused.exit()).isEqualTo(2);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "report IN --out OUT",
                "diff --before IN --after IN --report OUT",
                "export IN --to pprof --out OUT",
                "export IN --to collapsed --out OUT",
                "export IN --to trace --out OUT",
                "export IN --to csv --out OUT"
            })
    void anEmptyFileAndTheCommandsOwnOutputAreReplaced(String command) throws IOException {
        Files.createFile(out);
        for (int time = 0; time < 2; time++) {
            Terminal run = run(command, out);

            assertThat(run.exit()).as(run.err()).isZero();
            assertThat(out).isNotEmptyFile();
        }
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("in.sonde", "out");
    }

    @Test
    void aLinkToNoFileYetStaysALink() throws IOException {
        Path link = Files.createSymbolicLink(folder.resolve("link"), out.getFileName());

        assertThat(run("report IN --out OUT", link).exit()).isZero();

        assertThat(link).isSymbolicLink();
        assertThat(out).content().startsWith("<!doctype html>");
    }
}
