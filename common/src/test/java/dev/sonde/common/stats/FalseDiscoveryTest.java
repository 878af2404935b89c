package dev.sonde.common.stats;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class FalseDiscoveryTest {
    @Test
    void stepsUpPastAValueThatMissesItsOwnThreshold() {
        assertThat(FalseDiscovery.cutoff(new double[] {0.9, 0.035, 0.001, 0.03}, 0.05))
                .isEqualTo(0.035);
        assertThat(FalseDiscovery.cutoff(new double[] {0.04, 0.9}, 0.05)).isEqualTo(-1);
        assertThat(FalseDiscovery.cutoff(new double[0], 0.05)).isEqualTo(-1);
    }
}
