package dev.sonde.vertical.perturb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sonde.profile.metric.Timeline;
import dev.sonde.vertical.Simulated;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PerturbationTest {
    @TempDir
    Path folder;

    /** Five runs, of which each is slower than the one before, as on a machine that drifts. */
    private List<Timeline> runs(long seed, double latencyFactor, double bytesPerOperation) throws IOException {
        List<Timeline> runs = new ArrayList<>();
        for (int run = 0; run < 5; run++) {
            double factor = latencyFactor * (1 + 0.1 * run);
            runs.add(new Simulated(100, seed + run)
                    .latency(step -> factor)
                    .metric("vm.alloc.bytes", step -> bytesPerOperation * 100 / factor)
                    .metric("os.faults.minor", step -> 300 / factor)
                    .run(folder)
                    .timeline());
        }
        return runs;
    }

    @Test
    void aCostSmallerThanTheDriftIsFoundWithItsSize() throws IOException {
        Perturbation.Shift cost =
                Perturbation.of(runs(10, 1, 1000), runs(20, 1.1, 1000), true).cost();

        assertThat(cost.without()).isCloseTo(1.2e6, within(0.02e6));
        assertThat(cost.change()).isCloseTo(0.1, within(0.015));
        assertThat(cost.low()).isBetween(0.05, 0.1);
        assertThat(cost.high()).isBetween(0.1, 0.15);
        assertThat(cost.significant()).isTrue();
    }

    @Test
    void noCostIsFoundWhereThereIsNone() throws IOException {
        Perturbation result = Perturbation.of(runs(10, 1, 1000), runs(20, 1, 1000), true);

        assertThat(result.cost().significant()).isFalse();
        assertThat(0.0).isBetween(result.cost().low(), result.cost().high());
        assertThat(result.shifts()).hasSize(2).noneMatch(Perturbation.Shift::significant);
    }

    /** The slower side does fewer operations, and so has fewer faults in a run, which is no shift. */
    @Test
    void otherMetricsAreComparedPerOperation() throws IOException {
        Perturbation result = Perturbation.of(runs(10, 1, 1000), runs(20, 1.5, 1250), true);

        assertThat(result.shifts())
                .filteredOn(Perturbation.Shift::significant)
                .singleElement()
                .satisfies(shift -> {
                    assertThat(shift.metric()).isEqualTo("vm.alloc.bytes");
                    assertThat(shift.change()).isCloseTo(0.25, within(0.02));
                });
    }
}
