package dev.sonde.common.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class SampleMeanTest {
    /** The differences in Student's sleep data, whose paired test every textbook prints. */
    @Test
    void agreesWithTheTextbook() {
        SampleMean gain = SampleMean.of(1.2, 2.4, 1.3, 1.3, 0, 1, 1.8, 0.8, 4.6, 1.4);

        assertThat(gain.t()).isCloseTo(4.0621, within(1e-4));
        assertThat(gain.twoSidedP()).isCloseTo(0.002833, within(1e-6));
        assertThat(gain.oneSidedP()).isCloseTo(0.001416, within(1e-6));
        assertThat(gain.low()).isCloseTo(0.7001, within(1e-4));
        assertThat(gain.high()).isCloseTo(2.4599, within(1e-4));
        assertThat(StudentT.critical(0.05, 9)).isCloseTo(2.2622, within(1e-4));
    }

    @Test
    void equalValuesAreCertain() {
        assertThat(SampleMean.of(0, 0).twoSidedP()).isOne();
        assertThat(SampleMean.of(3, 3).twoSidedP()).isZero();
    }
}
