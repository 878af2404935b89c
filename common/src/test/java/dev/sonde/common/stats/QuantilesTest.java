package dev.sonde.common.stats;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class QuantilesTest {
    @Test
    void givesTheLowerObservedValue() {
        List<Integer> values = List.of(40, 10, 30, 20);
        assertThat(Quantiles.median(values, Integer::doubleValue)).isEqualTo(20);
        assertThat(Quantiles.of(values, Integer::doubleValue, 1)).isEqualTo(40);
        assertThat(Quantiles.median(List.<Integer>of(), Integer::doubleValue)).isZero();
    }
}
