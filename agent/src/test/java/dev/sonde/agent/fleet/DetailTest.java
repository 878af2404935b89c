package dev.sonde.agent.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.wire.FleetWire;
import org.junit.jupiter.api.Test;

class DetailTest {
    private static FleetWire.Answer automatic(double slice) {
        return FleetWire.Answer.newBuilder()
                .setAutomatic(FleetWire.Level.newBuilder().setSlice(slice))
                .build();
    }

    @Test
    void theSliceIsSmallUntilSomeInstanceHasMeasuredWhatItAffords() {
        Detail first = new Detail(FleetWire.Level.getDefaultInstance());
        Detail later = new Detail(FleetWire.Level.getDefaultInstance());
        assertThat(first.slice()).isEqualTo(1.0 / 32);

        first.hear(automatic(1));
        later.hear(automatic(1).toBuilder().setAffordable(0.07).build());

        assertThat(first.slice()).isEqualTo(1.0 / 32);
        assertThat(later.slice()).isEqualTo(1.0 / 16);
    }

    @Test
    void aSliceShrinksAtOnceAndGrowsAtARedrawOrWhenSet() {
        Detail detail = new Detail(FleetWire.Level.getDefaultInstance());
        detail.hear(automatic(0.125).toBuilder().setAffordable(1).build());
        detail.hear(automatic(0.5));
        assertThat(detail.slice()).isEqualTo(0.125);

        detail.redraw();
        assertThat(detail.slice()).isEqualTo(0.5);

        detail.measure(0.07, 0.5, false);
        assertThat(detail.slice()).isEqualTo(0.0625);

        detail.hear(automatic(0.5).toBuilder()
                .setSet(FleetWire.Level.newBuilder().setSlice(0.9))
                .build());
        assertThat(detail.slice()).isEqualTo(0.9);
    }

    @Test
    void aSliceOnlyDoublesOnEvidenceFromAWarmJvmAndTellsOthersOnlyWhatItHasTried() {
        Detail detail = new Detail(FleetWire.Level.getDefaultInstance());
        detail.hear(automatic(1));

        detail.measure(1, detail.slice(), true);
        assertThat(detail.slice()).isEqualTo(1.0 / 32);
        detail.measure(1, detail.slice(), false);
        assertThat(detail.slice()).isEqualTo(1.0 / 16);
        assertThat(detail.measured()).isEqualTo(1.0 / 32);

        detail.measure(0.04, detail.slice(), false);
        detail.measure(1, detail.slice(), false);
        assertThat(detail.slice()).as("after the larger one proved too dense").isEqualTo(1.0 / 32);
    }

    @Test
    void aLargerBudgetStartsInProportion() {
        assertThat(new Detail(FleetWire.Level.newBuilder().setBudget(0.02).build()).slice())
                .isEqualTo(1.0 / 16);
    }

    @Test
    void aLargeSliceShrinksUntilItIsSmallAndThenWaitsForTheRedraw() {
        Detail detail = new Detail(FleetWire.Level.getDefaultInstance());
        detail.hear(automatic(1).toBuilder().setAffordable(1).build());

        detail.measure(0.3, 1, false);
        detail.measure(0.02, 0.25, false);
        detail.measure(0.005, 1.0 / 64, false);

        assertThat(detail.slice()).isEqualTo(1.0 / 64);
    }
}
