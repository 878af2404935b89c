package dev.sonde.profile.jfr;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class AllocationDrawsTest {
    @Test
    void onlyTheFirstSampleOfAnOlderThreadStandsForTheOldInterval() {
        AllocationDraws draws = new AllocationDraws();
        draws.notice(1, 1000);
        draws.notice(1, 16_000);

        assertThat(draws.take(1, 16_000)).isEqualTo(1000);
        assertThat(draws.take(1, 16_000)).isEqualTo(16_000);
        assertThat(draws.take(2, 16_000)).isEqualTo(16_000);
    }
}
