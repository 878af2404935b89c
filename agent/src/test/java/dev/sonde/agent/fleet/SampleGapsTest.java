package dev.sonde.agent.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.wire.FleetWire;
import org.junit.jupiter.api.Test;

class SampleGapsTest {
    private final SampleGaps gaps = new SampleGaps(0);

    private FleetWire.Upload.Builder upload() {
        FleetWire.Upload.Builder upload = FleetWire.Upload.newBuilder()
                .addGroups(FleetWire.Group.newBuilder()
                        .addStacks(FleetWire.Stack.newBuilder()
                                .setKind(FleetWire.Stack.Kind.CPU)
                                .setAmount(300))
                        .addStacks(FleetWire.Stack.newBuilder()
                                .setKind(FleetWire.Stack.Kind.SQL)
                                .setAmount(70)));
        gaps.makeUpIn(upload);
        return upload;
    }

    @Test
    void samplesStandForAShortGapAndExactTimesStay() {
        gaps.drained(true, 45);
        gaps.drained(false, 60);
        assertThat(upload().getGroups(0).getStacksList())
                .map(FleetWire.Stack::getAmount)
                .containsExactly(400L, 70L);

        gaps.drained(true, 120);
        assertThat(upload().getGroups(0).getStacks(0).getAmount()).isEqualTo(300);
    }

    @Test
    void executionsWithoutSamplesAreLeftOutUnlessThereNeverWereAny() {
        gaps.drained(false, 60);
        assertThat(upload().getGroupsCount()).isEqualTo(1);

        gaps.drained(true, 70);
        gaps.drained(false, 120);
        FleetWire.Upload.Builder upload = upload();
        assertThat(upload.getGroupsCount()).isZero();
        assertThat(upload.getLossesMap().keySet()).singleElement().asString().contains("no samples");
    }
}
