package dev.sonde.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.common.Setting;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class SettingTest {
    @Test
    void everySettingThatAMessageNamesIsAnOptionOfSomeCommand() {
        assertThat(flags(Main.commandLine()))
                .containsAll(
                        Arrays.stream(Setting.values()).map(Setting::toString).toList());
    }

    private static Stream<String> flags(CommandLine command) {
        return Stream.concat(
                command.getCommandSpec().optionsMap().keySet().stream(),
                command.getSubcommands().values().stream().flatMap(SettingTest::flags));
    }
}
