package dev.sonde.vertical.explain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sonde.profile.metric.Metric;
import dev.sonde.vertical.Simulated;
import dev.sonde.vertical.explain.Explanation.Cause;
import dev.sonde.vertical.explain.Explanation.Phenomenon;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A period is claimed only where there is one, and a stall is not lost in a longer slowdown. */
class StallsAndRhythmsTest {
    private static final int SEEDS = 100;
    private static final int STEPS = 600;

    @TempDir
    Path folder;

    private List<Phenomenon> phenomena(Simulated run) throws IOException {
        return Explainer.explain(List.of(run.run(folder)), Metric.LATENCY).phenomena();
    }

    private List<Phenomenon> phenomena(int seed, IntToDoubleFunction factor) throws IOException {
        return phenomena(new Simulated(STEPS, seed).latency(factor));
    }

    private static boolean isPeriodic(Phenomenon phenomenon) {
        return phenomenon.kind().equals("periodic");
    }

    /** From 10 s on, latency is 1.1 to 2 times normal, and changes every 0.2 to 0.8 s. */
    private static double[] uneven(int steps, SplittableRandom random) {
        double[] factors = new double[STEPS];
        Arrays.fill(factors, 1);
        for (int step = 100; step < 100 + steps; ) {
            int until = Math.min(100 + steps, step + random.nextInt(2, 9));
            Arrays.fill(factors, step, until, random.nextDouble(1.1, 2));
            step = until;
        }
        return factors;
    }

    @ParameterizedTest
    @CsvSource({"100, 13, 10", "350, 13, 10", "100, 8, 3", "350, 5, 30"})
    void aStallInsideAnUnevenSlowdownIsListedOnItsOwn(int steps, double times, int stalled) throws IOException {
        int listed = 0;
        int periods = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            double[] factors = uneven(steps, random);
            int from = 100 + random.nextInt(steps - stalled);
            Arrays.fill(factors, from, from + stalled, times);
            List<Phenomenon> found = phenomena(seed, step -> factors[step]);
            periods += found.stream().anyMatch(StallsAndRhythmsTest::isPeriodic) ? 1 : 0;
            listed += (int) found.stream()
                    .filter(one -> Math.abs(10 * one.startSeconds() - from) < 1.5
                            && Math.abs(10 * one.endSeconds() - from - stalled) < 1.5)
                    .count();
        }
        assertThat(listed).as("stalls listed").isEqualTo(SEEDS);
        assertThat(periods).as("periods claimed").isLessThanOrEqualTo(1);
    }

    @Test
    void whatCausesTheSlowdownAroundAStallIsNotBlamedForTheStall() throws IOException {
        IntToDoubleFunction factor = step -> step >= 200 && step < 210 ? 13 : step >= 100 && step < 400 ? 1.5 : 1;
        Simulated run = new Simulated(STEPS, 1)
                .latency(factor)
                .metric("vm.compile.time", step -> factor.applyAsDouble(step) > 1 ? 1e8 : 0)
                .metric("vm.monitor.wait", step -> factor.applyAsDouble(step) > 2 ? 9e7 : 0);

        assertThat(phenomena(run))
                .satisfiesExactly(
                        slowdown -> {
                            assertThat(slowdown.times().stretches())
                                    .containsExactly(List.of(10.0, 20.0), List.of(21.0, 40.0));
                            assertThat(slowdown.symptom().change()).isCloseTo(0.5, within(0.05));
                            assertThat(slowdown.causes())
                                    .extracting(Cause::metric)
                                    .containsExactly("vm.compile.time");
                        },
                        stall -> {
                            assertThat(stall.summary()).isEqualTo("A slow stretch from 20.0 s to 21.0 s");
                            assertThat(stall.symptom().change()).isCloseTo(12, within(0.5));
                            assertThat(stall.causes()).extracting(Cause::metric).containsExactly("vm.monitor.wait");
                        });
    }

    @ParameterizedTest
    @CsvSource({"6", "15", "40"})
    void spikesAtRandomTimesSeldomHaveAPeriod(int spikes) throws IOException {
        int periods = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            double[] factors = new double[STEPS];
            Arrays.fill(factors, 1);
            new SplittableRandom(seed).ints(spikes, 0, STEPS - 2).forEach(at -> Arrays.fill(factors, at, at + 2, 3));
            periods +=
                    phenomena(seed, step -> factors[step]).stream().anyMatch(StallsAndRhythmsTest::isPeriodic) ? 1 : 0;
        }
        assertThat(periods).isLessThanOrEqualTo(5);
    }

    /** Each beat comes up to {@code late} steps late, and its height varies by a fifth. */
    @ParameterizedTest
    @CsvSource({
        "50, 4, 1.6, 1, 1, 12",
        "13, 3, 2, 0, 1, 46",
        "7, 1, 3, 0, 1, 85",
        "100, 20, 3, 4, 1, 5",
        "130, 5, 3, 0, 1, 4",
        "20, 2, 6, 1, 1.5, 15"
    })
    void aRealPeriodIsFound(int period, int length, double times, int late, double between, int beats)
            throws IOException {
        int found = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            double[] factors = new double[STEPS];
            Arrays.setAll(factors, step -> step < period * beats ? between : 1);
            for (int beat = 0; beat < beats; beat++) {
                int from = beat * period + 3 + random.nextInt(late + 1);
                Arrays.fill(factors, from, from + length, 1 + (times - 1) * random.nextDouble(0.8, 1.2));
            }
            found += phenomena(seed, step -> factors[step]).stream()
                            .anyMatch(one -> one.times().periodSeconds() != null
                                    && Math.abs(10 * one.times().periodSeconds() - period) <= late + 0.5
                                    && one.times().stretches().size() >= 0.8 * beats)
                    ? 1
                    : 0;
        }
        assertThat(found).isGreaterThanOrEqualTo(95);
    }
}
