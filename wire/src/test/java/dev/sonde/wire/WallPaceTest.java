package dev.sonde.wire;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class WallPaceTest {
    @Test
    void samplesThatAreMerelyLateStandForTheInterval() {
        WallPace pace = new WallPace(50);
        for (int i = 0; i < 20; i++) {
            long time = 50L * i + (i == 19 ? 45 : 0);
            pace.add(1, time, time, 1, true);
        }
        assertThat(pace.nanos(1, true)).isEqualTo(50);
        assertThat(pace.missingShare(1)).isZero();
    }

    @Test
    void droppedRoundsLengthenAllSamplesAndMergedSignalsOnlyTheRunning() {
        WallPace pace = new WallPace(2);
        pace.add(1, 0, 300, 101, false);
        // It sleeps for 51 rounds, then runs for 50 of which it gets every second signal.
        pace.add(2, 0, 150, 51, false);
        for (int time = 300; time > 150; time -= 6) {
            pace.add(2, time, time, 1, true);
        }
        assertThat(pace.nanos(1, false)).isEqualTo(3);
        assertThat(pace.nanos(2, false)).isEqualTo(3);
        assertThat(pace.nanos(2, true)).isEqualTo(6);
    }
}
