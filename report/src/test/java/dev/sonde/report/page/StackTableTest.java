package dev.sonde.report.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.sonde.profile.Event;
import dev.sonde.profile.Sample;
import dev.sonde.profile.Stack;
import org.junit.jupiter.api.Test;

class StackTableTest {
    private static final long SECOND = 1_000_000_000;

    @Test
    void aLongWaitIsSpreadOverBucketsThatWidenAndNothingIsLost() {
        StackTable table = new StackTable();
        table.add(new Sample(Event.WALL, Stack.EMPTY, "main", "", 0, 0, 1, 5));
        table.add(new Sample(Event.WALL, Stack.EMPTY, "main", "", SECOND, 3600 * SECOND, 77, 3600e9));

        var rows = table.rowsOf(Event.WALL).values();
        assertThat(table.buckets()).isBetween(256L, 512L).isEqualTo(rows.size());
        assertThat(rows.stream().mapToLong(sum -> sum.count()).sum()).isEqualTo(78);
        assertThat(rows.stream().mapToDouble(sum -> sum.value()).sum()).isCloseTo(3600e9, withinPercentage(1e-6));
        assertThat(rows).allMatch(sum -> sum.value() <= 1.001e9 * table.bucketSeconds());
    }

    @Test
    void samplesWithoutTimeHaveNoTimeline() {
        StackTable table = new StackTable();
        table.add(Sample.of(Event.SAMPLES, Stack.EMPTY, 3, 3));

        assertThat(table.buckets()).isZero();
        assertThat(table.rowsOf(Event.SAMPLES).values()).singleElement().matches(sum -> sum.count() == 3);
    }
}
