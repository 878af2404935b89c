package dev.sonde.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.system.harness.Build;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class StacksManualTest {
    @Test
    void theManualHasTheTableThatIsTested() throws IOException {
        assertThat(Files.readString(Build.ROOT.resolve("docs/stacks.md")))
                .contains("\n\n" + ServerStack.manualTable() + "\n");
    }
}
