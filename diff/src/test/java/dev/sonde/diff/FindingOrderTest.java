package dev.sonde.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.diff.DiffFinding.Place;
import java.util.List;
import org.junit.jupiter.api.Test;

class FindingOrderTest {
    private static final DiffFinding TAIL = finding("list", Place.LATENCY, 7, 0.7);

    private static DiffFinding finding(String useCase, Place place, double change, double impact) {
        return new DiffFinding(
                "m",
                useCase,
                new DiffFinding.Size(change, 0, 0, 0, 1, impact),
                DiffFinding.Origin.of(place),
                0,
                0,
                null,
                DiffFinding.Source.UNKNOWN,
                null);
    }

    @Test
    void aLargeCauseComesBeforeTheLatencyOfItsUseCase() {
        DiffFinding cause = finding("list", Place.SELF, 1, 0.5);
        DiffFinding elsewhere = finding("pay", Place.SELF, 1, 0.6);

        assertThat(FindingOrder.of(List.of(elsewhere, TAIL, cause))).containsExactly(cause, TAIL, elsewhere);
    }

    @Test
    void aSmallOrOppositeChangeDoesNotHideAStall() {
        DiffFinding small = finding("list", Place.SELF, 0.05, 0.05);
        DiffFinding opposite = finding("list", Place.SELF, -0.5, -0.5);

        assertThat(FindingOrder.of(List.of(small, opposite, TAIL))).containsExactly(TAIL, opposite, small);
    }
}
