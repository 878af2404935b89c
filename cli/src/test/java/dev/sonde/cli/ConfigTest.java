package dev.sonde.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine.Model.CommandSpec;

class ConfigTest {
    private static final String CONFIG = """
            url: http://localhost:8080
            requests: [a.har, more/b.http]
            out: found
            file: slow.har
            allow-writes: yes
            seed: 010
            time: 2m
            exclude:
              - /admin
            header:
              X-Key: ${KEY}
            command: java -jar app.jar
            """;

    @TempDir
    Path folder;

    private CommandSpec parse(String text, String... args) throws IOException {
        Path file = Files.writeString(folder.resolve("sonde.yaml"), text);
        String[] all = Stream.concat(
                        Stream.of(args[0], "--config", file.toString()),
                        Stream.of(args).skip(1))
                .toArray(String[]::new);
        return Main.commandLine().parseArgs(all).subcommand().commandSpec();
    }

    private static Object value(CommandSpec spec, String flag) {
        return spec.optionsMap().get(flag).getValue();
    }

    @Test
    void holdsEveryKindOfOptionWithPathsBesideTheFile() throws IOException {
        Path jar = Files.createFile(folder.resolve("app.jar"));
        String asWindowsSavesIt = "\uFEFF" + CONFIG.replace("\n", "\r\n").replace("allow-writes", "Allow_Writes");
        for (String text : List.of(CONFIG, asWindowsSavesIt)) {
            CommandSpec search = parse(text, "search");
            assertThat(value(search, "--requests"))
                    .isEqualTo(List.of(folder.resolve("a.har"), folder.resolve("more/b.http")));
            assertThat(value(search, "--allow-writes")).isEqualTo(true);
            assertThat(value(search, "--seed")).isEqualTo(10L);
            assertThat(value(search, "--time")).isEqualTo(Duration.ofMinutes(2));
            assertThat(value(search, "--header")).isEqualTo(List.of("X-Key: ${KEY}"));
            assertThat(value(search, "--")).isEqualTo(List.of("java", "-jar", jar.toString()));
        }
    }

    @Test
    void theCommandLineWins() throws IOException {
        CommandSpec search =
                parse(CONFIG, "search", "--seed", "3", "--exclude=/x", "--allow-writes=false", "--pid", "7");
        assertThat(value(search, "--seed")).isEqualTo(3L);
        assertThat(value(search, "--exclude")).isEqualTo(List.of("/x"));
        assertThat(value(search, "--allow-writes")).isEqualTo(false);
        assertThat(value(search, "--")).isEqualTo(List.of());
        assertThat(value(parse(CONFIG, "search", "--", "run", "--config", "x"), "--"))
                .isEqualTo(List.of("run", "--config", "x"));
    }

    @Test
    void oneFileServesSearchAndReplay() throws IOException {
        assertThat(parse(CONFIG, "replay").positionalParameters().get(0).<Path>getValue())
                .isEqualTo(folder.resolve("slow.har"));
        assertThat(parse(CONFIG, "replay", "b.har")
                        .positionalParameters()
                        .get(0)
                        .<Path>getValue())
                .isEqualTo(Path.of("b.har"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "alow-write: true|sonde.yaml:2: there is no option 'alow-write'. Did you mean 'allow-writes'?",
                "URL: other|sonde.yaml:2: 'URL' is given twice",
                "seed: [1, 2]|takes one value",
                "allow-writes: maybe|true or false",
                "header: \"X-Key: hush|is not valid YAML",
                "exclude: &a [*a]|plain value",
                "command: java -jar 'my app.jar'|list of words"
            })
    void namesTheLineAndTheCause(String line, String message) throws IOException {
        Path file = Files.writeString(folder.resolve("sonde.yaml"), "url: localhost:8080\n" + line);
        Terminal run = Terminal.sonde("search", "--config=" + file);
        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.err()).contains(message).doesNotContain("hush");
    }
}
