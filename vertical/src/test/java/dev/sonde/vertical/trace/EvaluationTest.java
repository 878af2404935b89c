package dev.sonde.vertical.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.sonde.profile.Occurrences;
import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.Readings;
import dev.sonde.profile.Setup;
import dev.sonde.vertical.Simulated;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EvaluationTest {
    private static final long MS = 1_000_000;
    private static final String SLICES = """
            specification S {
              event ThreadSwitch { int fromThread; int toThread; long cyc = hardware.cycles; long inst = hardware.instructions; }
              interval Slice {
                starts with ThreadSwitch;
                ends with ThreadSwitch where end.fromThread == start.toThread;
                double ipc = (end.inst - start.inst) / (end.cyc - start.cyc);
                long cycles = end.cyc - start.cyc;
              }
            }""";

    @TempDir
    Path folder;

    /** Thread 7 runs in the first tick only. */
    private SpecResult slices(Map<String, String> unavailable, Consumer<ProfileSink> more) throws IOException {
        Map<String, Double> amounts =
                Map.of("hardware.cycles", 4000.0, "hardware.instructions", 2000.0, "os.cpu.time", 40e6);
        Simulated run = new Simulated(3, 1).spec(SLICES, unavailable).with(more);
        amounts.forEach((name, amount) -> {
            if (!unavailable.containsKey(name)) {
                run.metric(name, step -> amount)
                        .with(sink ->
                                sink.readings(new Readings(0, name, 7, "t", 0, List.of(100 * MS), List.of(amount))));
            }
        });
        return run.run(folder).result();
    }

    private static void switches(ProfileSink sink) {
        Occurrences.Builder events = new Occurrences.Builder();
        long[] millis = {10, 20, 60, 90};
        IntStream.range(0, 4)
                .forEach(i ->
                        events.event(millis[i] * MS, 7).number("leaves", i % 2).number("processor", 0));
        sink.occurrences(events.build(0, Occurrences.SWITCH));
    }

    @Test
    void countersAreSharedOutByTimeOnTheProcessorAndMarked() throws IOException {
        SpecResult result = slices(Map.of(), EvaluationTest::switches);
        List<SpecResult.Column> columns = result.intervals().get(0).attributes();
        assertThat(result.threadSwitch()).isEqualTo("kernel");
        assertThat(columns.get(1).statistics().mean()).isEqualTo(0.5);
        assertThat(columns.get(2).statistics()).isEqualTo(new SpecResult.Statistics(2000, 1000, 3000, 3000, 4000));
        assertThat(columns).extracting(SpecResult.Column::interpolated).containsExactly(0L, 2L, 2L);
    }

    @Test
    void withoutKernelSwitchesEachTickIsASlice() throws IOException {
        SpecResult result = slices(
                Map.of(Occurrences.SWITCH, "it is not permitted", "hardware.instructions", "no such counter"),
                sink -> {});
        List<SpecResult.Column> columns = result.intervals().get(0).attributes();
        assertThat(result.threadSwitch()).isEqualTo("slices");
        assertThat(columns.get(1))
                .isEqualTo(new SpecResult.Column("ipc", "hardware.instructions: no such counter", 0, 0, null, null));
        assertThat(columns.get(2).statistics().sum()).isEqualTo(4000);
        assertThat(columns.get(2).interpolated()).isZero();
    }

    private SpecResult threads(String condition, Consumer<ProfileSink> more) throws IOException {
        String spec =
                "specification S { event E on api \"e\" { long cpu = os.cpu.time; } metric cpu = os.cpu.time; assert "
                        + condition + "; }";
        return new Simulated(10, 1)
                .spec(spec, Map.of())
                .metric("os.cpu.time", step -> 1e7)
                .with(more)
                .run(folder)
                .result();
    }

    @Test
    void noAssertionHoldsOnWhatWasNotSeen() throws IOException {
        String calm = "max(os.cpu.time) < 500ms";
        assertThat(threads(calm, sink -> {}).passes()).isTrue();
        assertThat(threads(
                                calm,
                                sink -> sink.occurrences(
                                        new Occurrences.Builder().event(0, 0).build(0, Occurrences.LOSS)))
                        .passes())
                .isFalse();
        assertThat(threads(
                                "E.cpu < 1ms",
                                sink -> sink.occurrences(
                                        new Occurrences.Builder().event(MS, 99).build(0, "api:e")))
                        .passes())
                .isFalse();
        assertThat(threads(calm, sink -> {
                            sink.setup(new Setup(1, Simulated.TICK, "specification Forked {}", Map.of()));
                            sink.readings(
                                    new Readings(1, "os.cpu.time", 0, "", 0, List.of(Simulated.TICK), List.of(1e8)));
                        })
                        .passes())
                .isFalse();
    }

    @Test
    void aComputedRateSumsToItsTotalAndAnUnseenEventIsSaid() throws IOException {
        SpecResult result = threads("true", sink -> {});
        assertThat(result.metrics().get(0).statistics().sum()).isCloseTo(1e8, withinPercentage(5));
        assertThat(result.warnings()).singleElement().asString().startsWith("No event e was seen");
    }

    @Test
    void aRealRecordingOfVersionOneOpensWhole() throws Exception {
        LayeredRun run = LayeredRun.read(
                Path.of(getClass().getResource("version-1.sonde").toURI()));
        assertThat(run.warnings()).isEmpty();
        assertThat(run.result().assertions())
                .extracting(SpecResult.Verdict::outcome)
                .containsExactly("held");
    }

    /** Thread 1 has a call of 40 ms around one of 10 ms; thread 2 overlaps them with 30 ms, and starts once more. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            count(Call) == 3 && sum(Call.duration) == 80ms      | held
            min(Call.duration) == 10ms && p99(Call.duration) == 40ms | held
            count(Call.duration > 20ms) / count(Call) > 0.66    | held
            1 / 2 == 50% && 2 + 3 * 4 == 14 && 8 - 2 - 1 == 5   | held
            Call.duration <= 40ms                               | held
            Call.duration < 2 * min(Call.duration)              | failed
            mean(share) > 0.09 && mean(share) < 0.11            | held
            sum(vm.gc.pause) < 50ms                             | failed
            max(Never.time) < 1s                                | undecided
            Never.time < 1s                                     | undecided
            count(Never) == 0                                   | held
            sum(Never.time) < 1s                                | undecided
            count(Never.time > 1s) == 0                         | held
            count(Call.duration / 0 > 1) == 0                   | undecided
            sum(hardware.cycles) < 1                            | undecided
            """)
    void assertionsAreDecided(String condition, String outcome) throws IOException {
        String spec = """
                specification S {
                  event In on entry of a.B.c; event Out on exit of a.B.c; event Never on api "never";
                  interval Call { starts with In; ends with Out; }
                  metric share = vm.gc.pause / 1s;
                  assert %s;
                }""".formatted(condition);
        SpecResult result = new Simulated(10, 1)
                .spec(spec, Map.of("hardware.cycles", "none"))
                .metric("vm.gc.pause", step -> 1e7)
                .with(sink -> {
                    sink.occurrences(new Occurrences.Builder()
                            .event(0, 1)
                            .event(10 * MS, 1)
                            .event(15 * MS, 2)
                            .event(50 * MS, 2)
                            .build(0, "probe:In"));
                    sink.occurrences(new Occurrences.Builder()
                            .event(20 * MS, 1)
                            .event(40 * MS, 1)
                            .event(45 * MS, 2)
                            .build(0, "probe:Out"));
                })
                .run(folder)
                .result();
        assertThat(result.assertions().get(0).outcome()).isEqualTo(outcome);
        assertThat(result.passes()).isEqualTo(outcome.equals("held"));
        assertThat(result.intervals().get(0).unended()).isEqualTo(1);
    }
}
