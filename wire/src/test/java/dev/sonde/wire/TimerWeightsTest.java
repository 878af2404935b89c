package dev.sonde.wire;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class TimerWeightsTest {
    private final TimerWeights weights = new TimerWeights(10);

    @Test
    void onlyTheThreadThatMissedSamplesIsWeighedUp() {
        assertThat(weights.factors(Map.of(1L, 100L, 2L, 20L), Map.of(1L, 1007L, 2L, 300L)))
                .isEqualTo(Map.of(1L, 1.0, 2L, 1.5));
    }

    @Test
    void timeWithoutASampleWaitsForTheThreadsNext() {
        weights.factors(Map.of(), Map.of(1L, 25L));

        assertThat(weights.factors(Map.of(1L, 1L), Map.of(1L, 15L))).isEqualTo(Map.of(1L, 4.0));
        assertThat(weights.factors(Map.of(1L, 1L), Map.of(1L, 10L))).isEqualTo(Map.of(1L, 1.0));
    }

    @Test
    void aThreadThatHasEndedKeepsItsFactorAndThenFreesItsId() {
        weights.factors(Map.of(1L, 20L), Map.of(1L, 400L));

        assertThat(weights.factors(Map.of(1L, 5L), Map.of())).isEqualTo(Map.of(1L, 2.0));
        assertThat(weights.factors(Map.of(1L, 5L), Map.of())).isEqualTo(Map.of(1L, 1.0));
    }
}
