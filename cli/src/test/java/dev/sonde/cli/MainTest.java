package dev.sonde.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.common.InputException;
import dev.sonde.common.TargetException;
import dev.sonde.report.text.TextTable;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

class MainTest {
    private final Probe probe = new Probe();
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    record Result(Path file, String text, String absent) {}

    @Command(name = "probe")
    static final class Probe implements Runnable {
        @Mixin
        Output output;

        @Mixin
        TargetFlags target;

        @Parameters
        List<String> files;

        @Option(names = "--requests", arity = "1..*")
        List<String> requests;

        @Option(names = "--time")
        Duration time;

        Runnable action = () -> target.spec().given();

        @Override
        public void run() {
            action.run();
        }
    }

    private int run(String... args) {
        CommandLine line = Main.configure(Main.commandLine().addSubcommand(probe));
        return line.setOut(new PrintWriter(out)).setErr(new PrintWriter(err)).execute(args);
    }

    @Test
    void theCommandIsTakenAsItIs(@TempDir Path folder) throws Exception {
        String atFile = "@" + Files.writeString(folder.resolve("args"), "expanded");
        assertThat(run(
                        "probe",
                        "a.har",
                        "--time=1.5s",
                        "--requests",
                        "b",
                        "c",
                        "--",
                        "java",
                        atFile,
                        "--help",
                        "--",
                        "--pid",
                        "",
                        "\"q\""))
                .isZero();
        assertThat(probe.files).containsExactly("a.har");
        assertThat(probe.requests).containsExactly("b", "c");
        assertThat(probe.time).isEqualTo(Duration.ofMillis(1500));
        assertThat(probe.target.spec().command()).containsExactly("java", atFile, "--help", "--", "--pid", "", "\"q\"");
    }

    @Test
    void theCommandMayFollowTheFilesDirectly() {
        assertThat(run("probe", "a", "b", "--", "./run.sh")).isZero();
        assertThat(probe.files).containsExactly("a", "b");
        assertThat(probe.target.spec().command()).containsExactly("./run.sh");
    }

    @ParameterizedTest
    @CsvSource({
        "probe --, must follow",
        "probe --pid 1 -- java, only one",
        "probe --time 30, not a duration",
        "probe --jsn, --json",
        "agent-pth, agent-path",
        "probe --time -- java, --time"
    })
    void usageErrorsAreShort(String args, String message) {
        assertThat(run(args.split(" "))).isEqualTo(2);
        assertThat(err.toString()).contains(message);
        assertThat(err.toString().lines()).hasSizeLessThan(4);
        assertThat(out.toString()).isEmpty();
    }

    @Test
    void helpShowsTheCommandAsItIsTyped() {
        assertThat(run("probe", "--help")).isZero();
        assertThat(out.toString()).contains("[<files>...] [-- COMMAND...]\n").doesNotContain("--=");
    }

    @Test
    void noCommandListsTheCommands() {
        assertThat(run()).isEqualTo(2);
        assertThat(err.toString()).contains("agent-path");
    }

    @ParameterizedTest
    @CsvSource({"input, 2", "target, 3", "bug, 70", "error, 70"})
    void failuresAreOneSentence(String kind, int code) {
        probe.action = () -> {
            switch (kind) {
                case "input" -> throw new InputException("Cause \033[2J.");
                case "target" -> throw new TargetException("Cause \033[2J.");
                case "bug" -> throw new IllegalStateException("Cause \033[2J.");
                default -> throw new StackOverflowError("Cause \033[2J.");
            }
        };
        assertThat(run("probe")).isEqualTo(code);
        assertThat(err.toString()).contains("Cause \\u001b[2J.").hasLineCount(1);
    }

    @Test
    void verboseAddsTheStackTrace() {
        probe.action = () -> {
            throw new InputException("Cause.");
        };
        assertThat(run("probe", "--verbose")).isEqualTo(2);
        assertThat(err.toString()).contains("\tat dev.sonde.cli.MainTest");
    }

    @Test
    void jsonIsOneObjectWithTheFormatFirst() {
        Result result = new Result(Path.of("out/a.har"), "é\033", null);
        probe.action = () -> {
            probe.output.line("for people");
            probe.output.json(result);
        };
        assertThat(run("probe", "--json")).isZero();
        assertThat(out.toString())
                .isEqualToIgnoringWhitespace("{\"format\":1,\"file\":\"out/a.har\",\"text\":\"\\u00E9\\u001B\"}");
    }

    @Test
    void tablesAlignAndKeepEachRowOnOneLine() {
        assertThat(new TextTable("calls", "method")
                        .alignRight(0)
                        .row(7, "a\nb")
                        .row(123456, "c")
                        .lines())
                .containsExactly(" calls  method", "     7  a\\u000ab", "123456  c");
    }

    @Test
    void aTuningFlagThatIsGivenTwiceIsRefusedAsAnyOtherIs() {
        Terminal tuning = Terminal.sonde("mine", "graphs.jsonl", "--max-edges", "1", "--max-edges", "2");
        Terminal other = Terminal.sonde("mine", "graphs.jsonl", "--limit", "1", "--limit", "2");

        assertThat(tuning.exit()).isEqualTo(ExitCode.BAD_INPUT);
        assertThat(tuning.err()).isEqualTo(other.err().replace("--limit", "--max-edges"));
        assertThat(Terminal.sonde("mine", "graphs.jsonl", "--paths", "--paths").err())
                .isEqualTo(Terminal.sonde("mine", "graphs.jsonl", "--all", "--all")
                        .err()
                        .replace("--all", "--paths"));
    }
}
