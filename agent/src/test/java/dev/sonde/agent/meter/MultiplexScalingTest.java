package dev.sonde.agent.meter;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class MultiplexScalingTest {
    @Test
    void aMultiplexedCountIsScaledStretchByStretch() {
        MultiplexScaling estimate = new MultiplexScaling();
        assertThat(estimate.after(new long[] {100, 10, 10})).isEqualTo(100);
        assertThat(estimate.after(new long[] {150, 20, 15})).isEqualTo(200);
        assertThat(estimate.after(new long[] {150, 30, 15})).isNaN();
        assertThat(estimate.after(new long[] {160, 40, 20})).isEqualTo(240);
    }
}
