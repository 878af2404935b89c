package dev.sonde.vertical.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.profile.metric.Metric;
import dev.sonde.vertical.Simulated;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A few executions make no phenomenon, however slow they are. */
class TooLittleDataTest {
    @TempDir
    Path folder;

    /** One execution ends in each of the chosen steps. */
    private Explanation explain(int steps, IntPredicate ends, IntToDoubleFunction millis) throws IOException {
        Simulated run = new Simulated(steps, 1)
                .metric(Metric.THROUGHPUT, step -> ends.test(step) ? 1 : 0)
                .metric(Metric.TIME, step -> ends.test(step) ? 1e6 * millis.applyAsDouble(step) : 0);
        return Explainer.explain(List.of(run.run(folder)), Metric.LATENCY);
    }

    @Test
    void twentyFourRequestsAreTooFew() throws IOException {
        Explanation found = explain(120, step -> step % 5 == 0, step -> step % 35 == 0 ? 40 : 5);

        assertThat(found.phenomena()).isEmpty();
        assertThat(found.warnings())
                .singleElement()
                .asString()
                .contains("too little data", "24 executions", "about 380 more");
        assertThat(found.tooLittleData()).isNotNull().satisfies(lack -> {
            assertThat(lack.executions()).isEqualTo(24);
            assertThat(lack.moreSeconds()).isBetween(180.0, 200.0);
        });
    }

    @Test
    void aStretchOfFourRequestsInALongRecordingIsNoPhenomenon() throws IOException {
        Explanation found = explain(6000, step -> step % 10 == 0, step -> step >= 3000 && step < 3040 ? 40 : 5);

        assertThat(found.phenomena()).isEmpty();
        assertThat(found.warnings()).singleElement().asString().contains("too little data", "300.0 s", "4 executions");
    }

    @Test
    void aStretchOfTwentyRequestsInTheSameRecordingIsOne() throws IOException {
        Explanation found = explain(6000, step -> step % 10 == 0, step -> step >= 3000 && step < 3200 ? 15 : 5);

        assertThat(found.phenomena())
                .singleElement()
                .satisfies(one -> assertThat(one.kind()).isEqualTo("step"));
        assertThat(found.warnings()).isEmpty();
    }

    @Test
    void aStallInWhichNothingEndsIsOneIfManyWouldHave() throws IOException {
        IntPredicate stalled = step -> step >= 300 && step < 310;
        Simulated run = new Simulated(600, 1)
                .metric(Metric.THROUGHPUT, step -> stalled.test(step) ? 0 : step == 310 ? 1 : 100)
                .metric(Metric.TIME, step -> stalled.test(step) ? 0 : step == 310 ? 1.1e9 : 1e8);

        assertThat(Explainer.explain(List.of(run.run(folder)), Metric.LATENCY).phenomena())
                .hasSize(1);
    }

    @Test
    void steadyRequestsOfWhichAFewAreSlowSeldomMakeAPhenomenon() throws IOException {
        int alarms = 0;
        for (int seed = 0; seed < 100; seed++) {
            double[] luck = new SplittableRandom(seed).doubles(3000).toArray();
            alarms += explain(3000, step -> step % 10 == 0, step -> luck[step] < 0.02 ? 60 : 5)
                            .phenomena()
                            .isEmpty()
                    ? 0
                    : 1;
        }
        assertThat(alarms).isLessThanOrEqualTo(5);
    }
}
