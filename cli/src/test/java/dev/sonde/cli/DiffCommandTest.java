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
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DiffCommandTest {
    private static final String USUAL = "a.A.main;a.A.parse 1000\na.A.main;a.A.render 900\na.A.main;a.A.log 100\n";
    private static final String SLOWER = USUAL.replace("log 100", "log 500");

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @TempDir
    Path folder;

    private int diff(String before, String after, String... flags) throws IOException {
        List<String> arguments = new ArrayList<>(List.of("diff"));
        arguments.addAll(List.of(
                "--before", Files.writeString(folder.resolve("old.txt"), before).toString()));
        arguments.addAll(List.of(
                "--after", Files.writeString(folder.resolve("new.txt"), after).toString()));
        arguments.addAll(List.of(flags));
        return Main.commandLine()
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(arguments.toArray(String[]::new));
    }

    private static String natively(String stacks) {
        return stacks.replace("a.A.", "");
    }

    @Test
    void aRegressionFailsTheGateAndFillsTheJson() throws IOException {
        assertThat(diff(USUAL, SLOWER, "--json")).isEqualTo(1);
        JsonNode json = new ObjectMapper().readTree(out.toString());
        assertThat(json.path("kind").asText()).isEqualTo("diff");
        assertThat(json.path("improvements")).isEmpty();
        assertThat(json.path("regressions")).hasSize(1);
        JsonNode found = json.path("regressions").path(0);
        assertThat(found.path("method").asText()).isEqualTo("a.A.log");
        assertThat(found.path("change").asDouble()).isBetween(0.199, 0.201);
        assertThat(found.path("low").asDouble()).isBetween(0.15, 0.19);
        assertThat(found.path("high").asDouble()).isBetween(0.21, 0.25);
        assertThat(err.toString()).contains("sample counts alone");
    }

    @Test
    void anImprovementPasses() throws IOException {
        assertThat(diff(SLOWER, USUAL)).isZero();
        assertThat(out.toString()).contains("-16.7%  a.A.log", "share of time", "smallest change");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1%", "0.01", ".01", "0,01", "1 %", "1e-2"})
    void tooLittleDataFailsOnlyWithDetect(String fraction) throws IOException {
        assertThat(diff(USUAL, USUAL)).isZero();
        assertThat(diff(USUAL, USUAL, "--detect", "50%")).isZero();
        assertThat(diff(USUAL, USUAL, "--detect", fraction)).isEqualTo(1);
        assertThat(out.toString()).containsPattern("a change of 1%: collect about \\d+ more runs");
    }

    @Test
    void namesStayTextInMarkdown() throws IOException {
        String name = "x`|<img>@all";
        assertThat(diff(natively(USUAL).replace("log", name), natively(SLOWER).replace("log", name), "--markdown"))
                .isEqualTo(1);
        assertThat(out.toString()).startsWith("### 1 regression").contains("| `` x`\\|<img>@all `` |", "+20.0%");
    }

    @Test
    void aNativeProfileIsComparedByItsOwnFrames() throws IOException {
        assertThat(diff(natively(USUAL), natively(SLOWER))).isEqualTo(1);
        assertThat(out.toString()).contains("+20.0%  log");
    }

    @Test
    void aFileNamedTwiceIsOneRun() throws IOException {
        diff(USUAL, SLOWER, folder.resolve("./new.txt").toString());
        assertThat(err.toString()).contains("counts once", "one run a side");
    }

    @ParameterizedTest
    @CsvSource({
        "--detect,5,percentage",
        "--fdr,0,--fdr",
        "--min-effect,much,not a fraction",
        "--event,alloc,Choose with --event",
        "--include,b,--include",
        "--warm-up,1s,does not say when",
        "--json,--markdown,one of them"
    })
    void badUsageNamesItsCause(String flag, String value, String cause) throws IOException {
        assertThat(diff(USUAL, SLOWER, flag, value)).isEqualTo(2);
        assertThat(err.toString()).contains(cause);
        assertThat(out.toString()).isEmpty();
    }
}
