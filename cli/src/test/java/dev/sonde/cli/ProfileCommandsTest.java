package dev.sonde.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProfileCommandsTest {
    private static final String STACKS =
            "app.Main.main;app.Cart.sum;lib.Math.add 6\napp.Main.main;app.Cart.sum 3\nidle 1.5\n";

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @TempDir
    Path folder;

    private Path profile;

    @BeforeEach
    void writeProfile() throws IOException {
        profile = Files.writeString(folder.resolve("in.txt"), STACKS);
    }

    private int run(String command, String options, Path... file) {
        List<String> words = new ArrayList<>(List.of(command, profile.toString()));
        words.addAll(List.of(options.split(" ", -1)));
        List.of(file).forEach(path -> words.add(path.toString()));
        return Main.commandLine()
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(words.toArray(String[]::new));
    }

    @Test
    void topAsJson() throws IOException {
        assertThat(run("top", "--json --sort inclusive --limit 2")).isZero();
        JsonNode top = new ObjectMapper().readTree(out.toString());
        assertThat(top.get("total").asDouble()).isEqualTo(10.5);
        assertThat(top.get("unit").asText()).isEqualTo("count");
        assertThat(top.get("methods").toString())
                .isEqualTo(("[{'method':'app.Cart.sum','signature':'','own':3,'self':3,'inclusive':9,"
                                + "'applicationLine':{'method':'app.Cart.sum','file':'','line':0}},"
                                + "{'method':'app.Main.main','signature':'','own':0,'self':0,'inclusive':9}]")
                        .replace('\'', '"'));
    }

    @Test
    void theNextCommandKeepsTheFilters() {
        assertThat(run("top", "--package app.*")).isZero();
        assertThat(out.toString())
                .containsPattern("3 +33.3 +9 +100.0 +app.Cart.sum")
                .doesNotContain("lib.Math.add")
                .endsWith("Next: sonde top " + profile + " --package 'app.*' --method app.Cart.sum\n");
    }

    @Test
    void aMethodShowsItsNeighbours() {
        assertThat(run("top", "--method Cart.sum")).isZero();
        assertThat(out.toString())
                .containsPattern("Caller\n +9 +85.7 +app.Main.main")
                .containsPattern("Callee\n +6 +57.1 +lib.Math.add");
    }

    @Test
    void collapsedStacksComeOutAsTheyWentIn() {
        assertThat(run("export", "--to COLLAPSED --out", folder.resolve("out"))).isZero();
        assertThat(folder.resolve("out")).hasContent(STACKS);
    }

    @Test
    void theInputIsNotOverwrittenUnderAnotherName() throws IOException {
        assertThat(run("export", "--to csv --out", Files.createSymbolicLink(folder.resolve("link"), profile)))
                .isEqualTo(2);
        assertThat(profile).hasContent(STACKS);
    }

    @ParameterizedTest
    @CsvSource({
        "--to trace, needs the time",
        "--to graphs, does not say which instruction ran",
        "--to svg, not 'svg'",
        "--to csv --weight value, only to --to collapsed",
        "--to csv --event wall, It has 'samples'",
        "--to csv --thread main, names no threads",
        "--to csv --from 1s, does not say when",
        "--to csv --from 2s --until 1s, must be later"
    })
    void aRefusedExportLeavesTheOldFile(String options, String message) throws IOException {
        String good = options.contains("trace")
                ? "{\"traceEvents\":[]}"
                : options.contains("graphs")
                        ? "{\"format\":1,\"name\":\"m\",\"nodes\":[]}"
                        : "\"method\",\"signature\",\"event\",\"unit\"";
        Path old = Files.writeString(folder.resolve("out"), good);
        assertThat(run("export", options + " --out", old)).isEqualTo(2);
        assertThat(err.toString()).contains(message);
        assertThat(old).hasContent(good);
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("in.txt", "out");
    }
}
