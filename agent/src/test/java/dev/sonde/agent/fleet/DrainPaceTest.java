package dev.sonde.agent.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class DrainPaceTest {
    private static final long SECOND = 1_000_000_000;

    @Test
    void aLargeChunkShortensTheNextWait() {
        DrainPace pace = new DrainPace(0);

        pace.drained(1000, SECOND);
        assertThat(pace.isDue(4 * SECOND, false)).isFalse();
        assertThat(pace.isDue(5 * SECOND, false)).isTrue();
        assertThat(pace.isDue(5 * SECOND, true)).isFalse();

        pace.drained(DrainPace.MAX_CHUNK_BYTES, 5 * SECOND);
        assertThat(pace.isDue(5 * SECOND + SECOND / 2, false)).isFalse();
        assertThat(pace.isDue(6 * SECOND, true)).isTrue();
    }
}
