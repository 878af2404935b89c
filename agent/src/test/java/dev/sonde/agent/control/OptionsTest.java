package dev.sonde.agent.control;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class OptionsTest {
    @Test
    void readsOptionsAsTheyAreTyped() {
        assertThat(Options.parse(" dir = /run/a=b , once=TRUE,"))
                .isEqualTo(new Options(Path.of("/run/a=b"), true, false));
        assertThat(Options.parse(""))
                .isEqualTo(new Options(Path.of("/tmp/sonde-" + System.getProperty("user.name")), false, false));
    }

    @Test
    void namesWhatIsWrong() {
        assertThatThrownBy(() -> Options.parse("dri=/x")).hasMessageContaining("unknown option [dri]");
        assertThatThrownBy(() -> Options.parse("dir")).hasMessageContaining("needs a folder");
        assertThatThrownBy(() -> Options.parse("once=yes")).hasMessageContaining("true or false");
    }
}
