package dev.sonde.agent.track;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class WalkRateTest {
    private static final long SECOND = 1_000_000_000;
    private static final long WALK_NANOS = 20_000;

    private final WalkRate rate = new WalkRate(0, 1);
    private final SplittableRandom random = new SplittableRandom(1);
    private long now;
    private long spent;
    private long weights;

    private void park(int seconds, int timesASecond) {
        spent = 0;
        weights = 0;
        for (int i = 0; i < seconds * timesASecond; i++) {
            now += SECOND / timesASecond;
            int oneIn = rate.oneIn(now);
            if (random.nextInt(oneIn) == 0) {
                rate.spend(WALK_NANOS);
                spent += WALK_NANOS;
                weights += oneIn;
            }
        }
    }

    @Test
    void aFloodOfParksCostsUnderOnePercentAndTheWeightsStillCountThem() {
        park(1, 200_000);
        park(10, 200_000);

        assertThat(spent).isLessThan(10 * SECOND / 100);
        assertThat(weights).isBetween(1_800_000L, 2_200_000L);
    }

    @Test
    void everyParkIsWalkedAgainOnceTheFloodIsOver() {
        park(2, 200_000);
        park(5, 100);
        park(1, 100);

        assertThat(spent).isEqualTo(100 * WALK_NANOS);
    }
}
