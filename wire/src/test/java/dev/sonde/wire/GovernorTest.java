package dev.sonde.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;

class GovernorTest {
    private static final Governor.Demand COMMON = new Governor.Demand(10_000, 2000, 100, 1e-4);
    private static final Governor.Demand RARE = new Governor.Demand(0.1, 2000, 100, 1e-4);

    @Test
    void aRareUseCaseIsMeasuredInFullBesideACommonOne() {
        double[] chances = Governor.probabilities(List.of(COMMON, RARE), 0.01, 1);

        assertThat(chances[0]).isStrictlyBetween(0.0, 0.01);
        assertThat(chances[1]).isEqualTo(1);
        assertThat(Governor.probabilities(List.of(COMMON, RARE), 0.1, 1)[0]).isGreaterThan(10 * chances[0]);
        assertThat(Governor.probabilities(List.of(COMMON, RARE), 1, 1)).containsExactly(1, 1);
    }

    @Test
    void theAffordableSliceFallsWithTheDensityOfCalls() {
        assertThat(Governor.affordable(1e3, 1, 0.01, 1)).isEqualTo(1);
        assertThat(Governor.affordable(2e8, 1, 0.01, 1))
                .isCloseTo(Governor.affordable(1e8, 1, 0.01, 1) / 2, within(1e-9))
                .isLessThan(0.1);
    }
}
