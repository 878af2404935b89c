package dev.sonde.record.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.profile.Frame;
import dev.sonde.profile.FrameType;
import dev.sonde.profile.Method;
import dev.sonde.profile.Stack;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class ProbeFramesTest {
    @Test
    void cutsAtTheOutermostProbe() {
        Stack sampled = stack(
                "java.util.Arrays",
                "java.lang.SondeProbes",
                "dev.sonde.agent.track.Tracker",
                "java.lang.SondeProbes",
                "shop.Cart",
                "shop.Main");

        assertThat(ProbeFrames.cutFrom(sampled)).isEqualTo(stack("shop.Cart", "shop.Main"));
    }

    @Test
    void keepsTheHostsFramesWhateverTheirNames() {
        Stack sampled = stack("shop.SondeProbes", "dev.sonde.api.Sonde", "shop.Main");

        assertThat(ProbeFrames.cutFrom(sampled)).isEqualTo(sampled);
    }

    private static Stack stack(String... owners) {
        return new Stack(Arrays.stream(owners)
                .map(owner -> new Frame(new Method(owner, "run", ""), 0, 0, FrameType.JAVA))
                .toList());
    }
}
