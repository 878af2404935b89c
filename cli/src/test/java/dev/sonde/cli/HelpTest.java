package dev.sonde.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

class HelpTest {
    static Stream<String> commands() {
        return below(Main.commandLine()).map(line -> line.getCommandSpec().qualifiedName());
    }

    private static Stream<CommandLine> below(CommandLine line) {
        return line.getSubcommands().values().stream().flatMap(one -> Stream.concat(Stream.of(one), below(one)));
    }

    @ParameterizedTest
    @MethodSource("commands")
    void hasAnExampleOfItself(String name) {
        CommandLine command = below(Main.commandLine())
                .filter(one -> one.getCommandSpec().qualifiedName().equals(name))
                .findFirst()
                .orElseThrow();

        assertThat(command.getUsageMessage(CommandLine.Help.Ansi.OFF))
                .containsPattern("(?s)\nExamples?:\n.*" + name + "\\b");
    }
}
