package dev.sonde.profile.metric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sonde.profile.Readings;
import dev.sonde.profile.Setup;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TimelineTest {
    private static final long TICK = 100_000_000;

    private static Timeline read(int maxSteps, Readings... all) {
        TimelineReader reader = new TimelineReader(maxSteps, part -> true);
        reader.setup(new Setup(0, TICK, "", Map.of()));
        List.of(all).forEach(reader::readings);
        return reader.finish().orElseThrow();
    }

    private static double[] values(Timeline timeline, String name) {
        return timeline.find(name).orElseThrow().stream().toArray();
    }

    @Test
    void amountsAreSharedOutByTimeAndAGapIsNoZero() {
        Timeline timeline = read(
                100,
                new Readings(0, "os.cpu.machine", 0, "", 0, List.of(3 * TICK / 2, TICK / 2), List.of(30.0, 30.0)),
                new Readings(0, "os.cpu.machine", 0, "", 3 * TICK, List.of(TICK), List.of(5.0)),
                new Readings(0, "os.cpu.machine", 0, "cpu0", 3 * TICK, List.of(TICK), List.of(5.0)),
                new Readings(0, "vm.threads", 0, "", 0, List.of(4 * TICK), List.of(7.0)));
        assertThat(values(timeline, "os.cpu.machine"))
                .containsExactly(new double[] {200, 400, Double.NaN, 50}, within(1e-3));
        assertThat(values(timeline, "os.cpu.machine:cpu0"))
                .containsExactly(new double[] {0, 0, Double.NaN, 50}, within(1e-3));
        assertThat(values(timeline, "vm.threads")).containsOnly(7);
    }

    @Test
    void aLongRecordingGetsLongerStepsAndARatioIsOfTheirSums() {
        List<Long> ticks = Collections.nCopies(4, TICK);
        Timeline timeline = read(
                3,
                new Readings(0, Metric.TIME, 0, "", 0, ticks, List.of(10.0, 90.0, 0.0, 0.0)),
                new Readings(0, Metric.THROUGHPUT, 0, "", 0, ticks, List.of(1.0, 3.0, 0.0, 0.0)));
        assertThat(timeline.stepNanos()).isEqualTo(2 * TICK);
        assertThat(values(timeline, Metric.LATENCY)).containsExactly(new double[] {25, Double.NaN}, within(1e-6));
    }

    @Test
    void namesStandForMetricsInAnySpelling() {
        assertThat(MetricCatalogue.matching(" VM.Heap.* "))
                .isEqualTo(MetricCatalogue.matching("vm.heap"))
                .containsExactly("vm.heap.used", "vm.heap.committed");
        assertThat(MetricCatalogue.matching("os.syscalls")).containsExactly("os.syscalls");
        assertThatThrownBy(() -> MetricCatalogue.matching("vm.gc.paus"))
                .hasMessageContaining("Did you mean vm.gc.pause?");
    }
}
