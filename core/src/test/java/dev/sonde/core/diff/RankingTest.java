package dev.sonde.core.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.core.diff.Finding.Place;
import java.util.List;
import org.junit.jupiter.api.Test;

class RankingTest {
    private static final Finding TAIL = finding("list", Place.LATENCY, 7, 0.7);

    private static Finding finding(String useCase, Place place, double change, double impact) {
        return new Finding("m", useCase, change, 0, 0, 0, 1, impact, place, "", List.of(), 0, 0, null, "", 0, null);
    }

    @Test
    void aLargeCauseComesBeforeTheLatencyOfItsUseCase() {
        Finding cause = finding("list", Place.SELF, 1, 0.5);
        Finding elsewhere = finding("pay", Place.SELF, 1, 0.6);

        assertThat(Ranking.of(List.of(elsewhere, TAIL, cause))).containsExactly(cause, TAIL, elsewhere);
    }

    @Test
    void aSmallOrOppositeChangeDoesNotHideAStall() {
        Finding small = finding("list", Place.SELF, 0.05, 0.05);
        Finding opposite = finding("list", Place.SELF, -0.5, -0.5);

        assertThat(Ranking.of(List.of(small, opposite, TAIL))).containsExactly(TAIL, opposite, small);
    }
}
