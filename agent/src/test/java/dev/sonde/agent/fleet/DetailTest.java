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

    private static FleetWire.Answer affording(double slice) {
        return automatic(1).toBuilder().setAffordable(slice).build();
    }

    private final Detail detail = new Detail(FleetWire.Level.getDefaultInstance());

    @Test
    void theSliceIsSmallUntilSomeInstanceHasMeasuredWhatItAffords() {
        Detail later = new Detail(FleetWire.Level.getDefaultInstance());

        assertThat(detail.slice()).isEqualTo(1.0 / 64);
        detail.hear(automatic(1), true);
        later.hear(affording(0.07), true);

        assertThat(detail.slice()).isEqualTo(1.0 / 64);
        assertThat(later.slice()).isEqualTo(1.0 / 16);
    }

    @Test
    void afterTheFirstAnswerOnlyASettingChangesTheSlice() {
        detail.hear(automatic(0.125).toBuilder().setAffordable(1).build(), true);
        detail.hear(affording(0.01), true);
        detail.measure(0.001, 0.125, false);
        assertThat(detail.slice()).isEqualTo(0.125);

        detail.hear(
                automatic(0.5).toBuilder()
                        .setSet(FleetWire.Level.newBuilder().setSlice(0.9))
                        .build(),
                false);
        assertThat(detail.slice()).isEqualTo(0.9);

        detail.hear(automatic(0.5), false);
        assertThat(detail.slice()).isEqualTo(0.125);
    }

    @Test
    void anAnswerThatComesAfterTheStartLeavesTheClassesAlone() {
        detail.hear(affording(1), false);

        assertThat(detail.slice()).isEqualTo(1.0 / 64);
    }

    @Test
    void whatOthersAffordIsScaledToThisInstancesBudget() {
        Detail frugal = new Detail(FleetWire.Level.newBuilder().setBudget(0.005).build());
        frugal.hear(affording(0.3), true);

        assertThat(frugal.slice()).isEqualTo(0.125);
    }

    @Test
    void onlyAWarmJvmVouchesForALargerSliceAndForFourTimesItsOwnAtMost() {
        detail.measure(1, 1.0 / 64, true);
        assertThat(detail.measured()).isEqualTo(1.0 / 64);

        detail.measure(1, 1.0 / 64, false);
        assertThat(detail.measured()).isEqualTo(1.0 / 16);

        detail.measure(0.005, 1.0 / 64, false);
        assertThat(detail.measured()).isEqualTo(0.005);
    }

    @Test
    void aLargerBudgetStartsInProportion() {
        assertThat(new Detail(FleetWire.Level.newBuilder().setBudget(0.02).build()).slice())
                .isEqualTo(1.0 / 32);
    }
}
