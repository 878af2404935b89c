package dev.sonde.vertical.explain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.sonde.profile.Mark;
import dev.sonde.profile.metric.Metric;
import dev.sonde.profile.metric.MetricCatalogue;
import dev.sonde.vertical.Simulated;
import dev.sonde.vertical.explain.Explanation.Cause;
import dev.sonde.vertical.explain.Explanation.Phenomenon;
import dev.sonde.vertical.trace.LayeredRun;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On simulated recordings, whose truth is known. */
class ExplainerTest {
    @TempDir
    Path folder;

    private static double stretch(int step) {
        return step >= 300 && step < 360 ? 3 : 1;
    }

    private Explanation explain(Simulated... runs) throws IOException {
        List<LayeredRun> read = new ArrayList<>();
        for (Simulated run : runs) {
            read.add(run.run(folder));
        }
        return Explainer.explain(read, Metric.LATENCY);
    }

    /** The time in a step that a slowdown by this factor loses. */
    private static IntToDoubleFunction lost(IntToDoubleFunction factor) {
        return step -> 1e8 * (1 - 1 / factor.applyAsDouble(step));
    }

    private static Simulated slowedBy(String metric, IntToDoubleFunction factor) {
        return new Simulated(600, 1)
                .latency(factor)
                .metric(metric, lost(factor))
                .metric("os.cpu.time", step -> 1e8)
                .metric("os.faults.minor", step -> 20);
    }

    @Test
    void aCauseThatWaversIsNamedForItsWorstPart() throws IOException {
        IntToDoubleFunction factor = step -> step < 300 || step >= 335 ? 1 : step < 317 ? 5 : 1.9;
        Phenomenon worst =
                explain(slowedBy("vm.monitor.wait", factor)).phenomena().get(0);
        assertThat(worst.causes()).extracting(one -> one.metric()).startsWith("vm.monitor.wait");
        assertThat(worst.causes().get(0).shift().normal())
                .isLessThan(0.01 * worst.causes().get(0).shift().during());
    }

    private static Simulated compilingAtFirst(IntToDoubleFunction factor) {
        return slowedBy("vm.monitor.wait", factor).metric("vm.compile.time", step -> step < 45 ? 6e7 : 1e6);
    }

    @Test
    void theSlowStartThatAnAttachCausesIsLeftOutAndNothingElse() throws IOException {
        IntToDoubleFunction factor = step -> step < 40 ? 3 : stretch(step);
        assertThat(explain(compilingAtFirst(factor)).phenomena()).hasSize(2);

        Explanation attached = explain(compilingAtFirst(factor).attached());
        assertThat(attached.phenomena()).extracting(Phenomenon::startSeconds).containsExactly(30.0);
        assertThat(attached.warnings()).anyMatch(warning -> warning.contains("the attach"));

        assertThat(only(compilingAtFirst(step -> step < 120 ? 3 : 1).attached()).startSeconds())
                .isZero();
    }

    private Phenomenon only(Simulated... runs) throws IOException {
        List<Phenomenon> found = explain(runs).phenomena();
        assertThat(found).hasSize(1);
        return found.get(0);
    }

    @Test
    void aStepHasItsPlaceItsTableAndItsCause() throws IOException {
        Phenomenon step = only(slowedBy("vm.monitor.wait", ExplainerTest::stretch));
        assertThat(List.of(step.kind(), step.startSeconds(), step.endSeconds())).containsExactly("step", 30.0, 36.0);
        assertThat(step.symptom().change()).isCloseTo(2, within(0.1));
        assertThat(step.causes()).singleElement().satisfies(cause -> {
            assertThat(cause.metric()).isEqualTo("vm.monitor.wait");
            assertThat(cause.score()).isGreaterThan(0.9);
            assertThat(cause.shift().during()).isCloseTo(2e9 / 3, withinPercentage(3));
        });
    }

    @Test
    void aSmoothTailInTheCauseDoesNotHideItsLeap() throws IOException {
        Simulated run = new Simulated(600, 1)
                .latency(ExplainerTest::stretch)
                .metric(
                        "library.pool.wait",
                        step -> 5e7 * Math.exp(-step / 40.0)
                                + lost(ExplainerTest::stretch).applyAsDouble(step));

        assertThat(only(run).causes()).extracting(Cause::metric).containsExactly("library.pool.wait");
    }

    @Test
    void aStepAfterMildDriftIsNoTrend() throws IOException {
        Simulated run = slowedBy("library.pool.wait", ExplainerTest::stretch)
                .latency(step -> step >= 220 && step < 300 ? 1.3 : stretch(step));
        Phenomenon first = explain(run).phenomena().get(0);
        assertThat(first.summary()).isEqualTo("A slow stretch from 30.0 s to 36.0 s");
        assertThat(first.causes()).extracting(Cause::metric).containsExactly("library.pool.wait");
    }

    @Test
    void trendsSpikesAndRhythmsAreToldApart() throws IOException {
        assertThat(only(slowedBy("vm.code.interpreted", step -> 1 + 6 * Math.exp(-step / 30.0)))
                        .summary())
                .startsWith("A gradual recovery from 0.0 s");
        assertThat(only(slowedBy("vm.gc.stall", step -> 1 + Math.max(0, step - 200) / 200.0))
                        .summary())
                .startsWith("A gradual slowdown");
        assertThat(only(slowedBy("vm.gc.pause", step -> step == 222 ? 5 : 1)).summary())
                .isEqualTo("A spike at 22.2 s");
        Phenomenon periodic = only(slowedBy("library.file.sync", step -> step % 50 >= 46 ? 1.6 : 1));
        assertThat(periodic.times().periodSeconds()).isEqualTo(5);
        assertThat(periodic.causes()).extracting(Cause::metric).containsExactly("library.file.sync");
    }

    @Test
    void theSlidesSixPercentBeforeGcAreFoundAndTheOtherSideIsRuledOut() throws IOException {
        IntToDoubleFunction dip = step -> step % 25 >= 19 ? 1.064 : 1;
        Explanation found = explain(new Simulated(1500, 2)
                .latency(dip)
                .metric("vm.gc.pause", step -> step % 25 == 0 ? 1e6 : 0)
                .metric("os.faults.minor", step -> 20 + lost(dip).applyAsDouble(step) / 2000));
        assertThat(found.phenomena()).singleElement().satisfies(one -> {
            assertThat(one.kind()).isEqualTo("before-event");
            assertThat(one.causes()).extracting(Cause::metric).containsExactly("os.faults.minor");
        });
        assertThat(found.eventChecks().get(1).high()).isLessThan(0.03);
    }

    @Test
    void aDipAfterAnEventOfTheApiIsFound() throws IOException {
        Simulated run = slowedBy("vm.class.time", step -> step % 40 < 10 ? 1.15 : 1)
                .with(sink -> IntStream.range(0, 15)
                        .forEach(i -> sink.mark(new Mark.Happening("reload", 40L * i * Simulated.TICK, "", Map.of()))));
        assertThat(only(run).summary()).startsWith("A slowdown just after reload");
    }

    @Test
    void aCauseRanksAboveItsEffectAndMayComeEarlier() throws IOException {
        assertThat(only(slowedBy("os.runqueue.wait", ExplainerTest::stretch)
                                .metric(
                                        "os.cpu.others",
                                        step -> 1e6
                                                + 2.5
                                                        * lost(ExplainerTest::stretch)
                                                                .applyAsDouble(step))
                                .metric("library.jdbc.time", lost(ExplainerTest::stretch)))
                        .causes())
                .extracting(Cause::metric)
                .containsExactly("os.cpu.others", "os.runqueue.wait", "library.jdbc.time");
        Cause early = only(new Simulated(600, 1)
                        .latency(step -> step == 222 ? 5 : 1)
                        .metric("library.file.sync", step -> step == 219 ? 8e7 : 0))
                .causes()
                .get(0);
        assertThat(early.lagSeconds()).isCloseTo(0.3, within(1e-9));
    }

    @Test
    void whatRestatesTheSymptomOrIsTooSmallIsNoCause() throws IOException {
        Phenomenon unknown = only(slowedBy("os.cpu.user", ExplainerTest::stretch)
                .metric("library.jdbc.time", step -> 9e7)
                .metric("vm.gc.pause", step -> 1e5 * stretch(step)));
        assertThat(unknown.verdict()).isEqualTo("unknown");
        assertThat(unknown.causes()).isEmpty();
        assertThat(unknown.alsoRose())
                .extracting(Explanation.Shift::metric)
                .containsExactlyInAnyOrder("os.cpu.user", "vm.gc.pause");
    }

    @Test
    void aSurgeIsNamedAboveTheQueuesThatItFills() throws IOException {
        Simulated surge = new Simulated(600, 1)
                .metric(Metric.ARRIVALS, step -> 50 * stretch(step))
                .metric(Metric.THROUGHPUT, step -> 50 * stretch(step))
                .metric(Metric.TIME, step -> 5e7 * Math.pow(stretch(step), 2))
                .metric("os.runqueue.wait", step -> 1.5e8 * (stretch(step) - 1));
        assertThat(only(surge).causes()).extracting(Cause::metric).containsExactly(Metric.ARRIVALS, "os.runqueue.wait");
    }

    @Test
    void aShiftTowardsADearUseCaseIsNoSlowdown() throws IOException {
        Simulated mix = new Simulated(600, 1)
                .metric(Metric.THROUGHPUT + ":cheap", step -> 100)
                .metric(Metric.TIME + ":cheap", step -> 1e7)
                .metric(Metric.THROUGHPUT + ":dear", step -> 10 * stretch(step))
                .metric(Metric.TIME + ":dear", step -> 1e8 * stretch(step))
                .metric(Metric.THROUGHPUT, step -> 100 + 10 * stretch(step))
                .metric(Metric.TIME, step -> 1e7 + 1e8 * stretch(step));
        assertThat(explain(mix).phenomena()).isEmpty();
    }

    @Test
    void twoHundredWanderingMetricsSeldomGiveACause() throws IOException {
        int alarms = 0;
        for (int seed = 0; seed < 20; seed++) {
            Simulated run = new Simulated(600, seed).latency(ExplainerTest::stretch);
            SplittableRandom random = new SplittableRandom(100 + seed);
            for (String name : Stream.concat(
                            Stream.of("vm.monitor.wait", "os.runqueue.wait", "library.file.sync"),
                            IntStream.range(0, 197).mapToObj(i -> "application.counter:c" + i))
                    .toList()) {
                double[] walk = new double[600];
                Arrays.setAll(walk, step -> (step == 0 ? 0 : 0.95 * walk[step - 1]) + 0.1 * random.nextGaussian());
                run.metric(name, step -> 2e7 * Math.exp(walk[step]));
            }
            alarms += only(run).causes().isEmpty() ? 0 : 1;
        }
        assertThat(alarms).isLessThanOrEqualTo(2);
    }

    @Test
    void aLaterAndLongerStretchOfAnotherRunIsAligned() throws IOException {
        IntToDoubleFunction later = step -> step >= 390 && step < 480 ? 3 : 1;
        assertThat(only(new Simulated(600, 2).latency(ExplainerTest::stretch), slowedBy("library.pool.wait", later))
                        .causes())
                .extracting(Cause::metric)
                .containsExactly("library.pool.wait");
    }

    @Test
    void anchorsHoldWhereBothRunsAreFlat() {
        TimeWarping warp = new TimeWarping(
                new double[100],
                new double[200],
                List.of(new TimeWarping.Anchor(0, 0), new TimeWarping.Anchor(50, 20), new TimeWarping.Anchor(99, 199)));
        assertThat(warp.from[50]).isEqualTo(20);
        assertThat(warp.from[25]).isBetween(9, 11);
        assertThat(warp.until[99]).isEqualTo(200);
    }

    @Test
    void tooLittleDataAndMissingMetricsAreSaid() throws IOException {
        assertThat(explain(new Simulated(5, 1).latency(ExplainerTest::stretch)).warnings())
                .singleElement()
                .asString()
                .contains("too little data");
        List<LayeredRun> idle = List.of(new Simulated(50, 1)
                .metric("os.cpu.time", step -> 1)
                .spec("", Map.of("hardware.ipc", "no counters"))
                .run(folder));
        assertThatThrownBy(() -> Explainer.explain(idle, Metric.LATENCY)).hasMessageContaining("--use-case");
        assertThatThrownBy(() -> Explainer.explain(idle, "hardware.ipc")).hasMessageContaining("no counters");
    }

    @Test
    void everySuspectIsInTheCatalogue() {
        assertThat(MetricCatalogue.names()).containsAll(CandidateMetric.metrics());
    }
}
