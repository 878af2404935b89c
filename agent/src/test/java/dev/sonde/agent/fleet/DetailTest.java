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
    void aSliceShrinksAtOnceAndGrowsAtARedrawOrWhenSet() {
        Detail detail = new Detail(FleetWire.Level.getDefaultInstance());
        detail.hear(automatic(0.125));
        detail.hear(automatic(0.5));
        assertThat(detail.slice()).isEqualTo(0.125);

        detail.redraw();
        assertThat(detail.slice()).isEqualTo(0.5);

        detail.measure(0.07);
        assertThat(detail.slice()).isEqualTo(0.0625);

        detail.hear(automatic(0.5).toBuilder()
                .setSet(FleetWire.Level.newBuilder().setSlice(0.9))
                .build());
        assertThat(detail.slice()).isEqualTo(0.9);
    }
}
