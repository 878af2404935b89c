package dev.sonde.agent.control;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sonde.agent.options.GivenOptions;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class OptionsTest {
    @Test
    void readsOptionsAsTheyAreTyped() {
        assertThat(Options.of(new GivenOptions(" dir = /run/a=b , once=TRUE,")))
                .isEqualTo(new Options(Path.of("/run/a=b"), true, false));
        assertThat(Options.of(new GivenOptions("")))
                .isEqualTo(new Options(Path.of("/tmp/sonde-" + System.getProperty("user.name")), false, false));
    }

    @Test
    void namesWhatIsWrong() {
        assertThatThrownBy(() -> Options.of(new GivenOptions("dri=/x"))).hasMessageContaining("unknown option [dri]");
        assertThatThrownBy(() -> Options.of(new GivenOptions("dir"))).hasMessageContaining("needs a folder");
        assertThatThrownBy(() -> Options.of(new GivenOptions("once=yes"))).hasMessageContaining("true or false");
    }
}
