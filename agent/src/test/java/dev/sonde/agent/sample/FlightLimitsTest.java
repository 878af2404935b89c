package dev.sonde.agent.sample;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FlightLimitsTest {
    private static final long MB = 1 << 20;
    private static final long LOOK_NANOS = 20_000_000;

    @Test
    void itStopsAtTheReserveAndEarlierOnADiskThatFillsFast(@TempDir Path folder) {
        FlightLimits limits = new FlightLimits(folder);
        limits.fills(1000 * MB, 0);

        assertThat(limits.fills(999 * MB, LOOK_NANOS)).as("50 MB a second").isFalse();
        assertThat(limits.fills(979 * MB, 2 * LOOK_NANOS)).as("1 GB a second").isTrue();
        limits.fills(33 * MB, 3 * LOOK_NANOS);
        assertThat(limits.fills(33 * MB, 4 * LOOK_NANOS)).isFalse();
        limits.fills(31 * MB, 5 * LOOK_NANOS);
        assertThat(limits.fills(31 * MB, 6 * LOOK_NANOS)).isTrue();
    }
}
