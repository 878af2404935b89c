package dev.sonde.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MineCommandTest {
    @TempDir
    Path folder;

    private Terminal mine(String flags) throws IOException {
        Path file = Files.writeString(folder.resolve("graphs.jsonl"), """
                {"name":"m1","nodes":[{"weight":10,"attributes":["a","\u00e9"]},{"weight":5,"attributes":["c"]},\
                {"weight":5,"attributes":["c"]}],"edges":[{"from":0,"to":1,"frequency":7},{"from":0,"to":2,"frequency":3}]}
                """);
        return Terminal.sonde(Stream.concat(Stream.of("mine", file), Stream.of(flags.split(" ", -1)))
                .toArray());
    }

    @Test
    void listsEachFrequentPatternWithItsSupports() throws IOException {
        Terminal run = mine("--all --min-support 0.6 --json");
        JsonNode json = new ObjectMapper().readTree(run.out());
        assertThat(run.out()).isASCII();
        assertThat(json.path("format").asInt()).isEqualTo(1);
        assertThat(json.path("complete").asBoolean()).isTrue();
        assertThat(json.path("patterns")).hasSize(3);
        assertThat(json.at("/patterns/0"))
                .hasToString(
                        "{\"nodes\":[[\"a\"],[\"c\"]],\"edges\":[[0,1]],\"weightSupport\":0.25,\"frequencySupport\":1.0,\"graphs\":1}");
        assertThat(mine("--all --min-graphs 1").out()).contains("10 frequent patterns", "a {-> #1} -> c; #1 c");
        assertThat(mine("--all --min-graphs 1 --paths").out()).contains("7 frequent patterns");
        assertThat(mine("--all --min-graphs 1 --max-edges 0").out()).contains("4 frequent patterns");
    }

    @ParameterizedTest
    @CsvSource({
        "--threads 0, --threads must be",
        "--min-graphs 0, at least 1",
        "--min-support 5, percentage or a factor",
        "--level instruction --similarity 0.5, applies to --level block",
        "--all --report x.html, Leave one of them out",
        "--classpath ., holds finished graphs",
        "--include other, holds no graph"
    })
    void refusesWhatCannotBeMeant(String flags, String message) throws IOException {
        Terminal run = mine(flags);
        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.err()).contains(message);
    }
}
