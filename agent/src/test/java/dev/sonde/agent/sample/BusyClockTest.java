package dev.sonde.agent.sample;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class BusyClockTest {
    private final BusyClock clock = new BusyClock();

    @Test
    void followsCpuTimeBetweenATenthOfRealTimeAndAllOfIt() {
        long start = clock.advance(5000, 70);

        assertThat(clock.advance(6000, 370) - start).isEqualTo(300);
        assertThat(clock.advance(7000, 8370) - start).isEqualTo(1300);
        assertThat(clock.advance(8000, 8370) - start).isEqualTo(1400);
    }

    @Test
    void followsRealTimeAroundAReadingThatFailed() {
        long start = clock.advance(5000, 70);

        assertThat(clock.advance(6000, 0) - start).isEqualTo(1000);
        assertThat(clock.advance(7000, 80) - start).isEqualTo(2000);
    }
}
