package dev.sonde.benchmarks.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ComparisonTest {
    @Test
    void sidesTakeTurnsToGoFirst() throws Exception {
        AtomicInteger turn = new AtomicInteger();
        Callable<Integer> side = turn::getAndIncrement;
        assertThat(Alternation.run(3, List.of(side, side))).containsExactly(List.of(0, 3, 4), List.of(1, 2, 5));
    }

    @Test
    void theIntervalIsThatOfThePairedLogRatios() {
        // The ratios are 1, 2 and 4, and t is 4.303 for two degrees of freedom.
        Ratio ratio = Ratio.of(List.of(10.0, 2.0, 20.0), List.of(10.0, 1.0, 5.0), seconds -> seconds);
        assertThat(ratio.estimate()).isCloseTo(2, within(1e-9));
        assertThat(ratio.low()).isCloseTo(0.357, within(0.001));
        assertThat(ratio.high()).isCloseTo(11.19, within(0.01));
    }
}
