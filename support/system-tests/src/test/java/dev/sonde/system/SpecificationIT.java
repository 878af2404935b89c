package dev.sonde.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sonde.benchmarks.layers.CountersBenchmark;
import dev.sonde.benchmarks.measure.Checkout;
import dev.sonde.system.harness.Build;
import dev.sonde.system.harness.Jdks;
import dev.sonde.system.harness.OnJdks;
import dev.sonde.system.harness.Outcome;
import dev.sonde.system.harness.Quick;
import dev.sonde.system.harness.Sonde;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import subjects.recorded.Layered;

/** Records real JVMs by specifications, and checks what they measured against what the program is known to do. */
class SpecificationIT {
    private static final String SLIDES = """
            specification IPC_And_BytesAllocated {
              hardware counter long Cyc;
              hardware counter long Inst;
              software counter long BytesAllocated;
              event ThreadSwitch {
                int fromThread;
                int toThread;
                long cyc = Cyc;
                long inst = Inst;
                long bytesAllocated = BytesAllocated;
              }
              interval TimeSlice {
                starts with ThreadSwitch;
                ends with ThreadSwitch where end.fromThread == start.toThread;
                double ipc = (end.inst-start.inst) / (end.cyc-start.cyc);
                long bytesAllocated = end.bytesAllocated - start.bytesAllocated;
              }
            }""";

    @TempDir
    Path folder;

    static List<String> layered(Path java, String scene) {
        String classPath = Build.ROOT.resolve("support/system-tests/target/test-classes")
                + File.pathSeparator
                + Build.ROOT.resolve("api/target/classes");
        return List.of("--", java.toString(), "-Xverify:all", "-cp", classPath, Layered.class.getName(), scene);
    }

    private Outcome record(Path java, String spec) throws Exception {
        List<String> arguments = new ArrayList<>(List.of(
                "record",
                "--json",
                "--out",
                folder.resolve("run.sonde").toString(),
                "--spec",
                Files.writeString(folder.resolve("my.spec"), spec).toString()));
        arguments.addAll(layered(java, "counted"));
        return Sonde.run(arguments);
    }

    private static JsonNode named(JsonNode list, String name) {
        return list.valueStream()
                .filter(one -> one.path("name").asText().equals(name))
                .findAny()
                .orElseThrow();
    }

    private static JsonNode attribute(JsonNode tables, String table, String name) {
        return named(named(tables, table).path("attributes"), name);
    }

    @Test
    void theSlidesSpecificationRunsAsWritten() throws Exception {
        JsonNode result = record(Jdks.java(), SLIDES).expectExit(0).json();
        JsonNode slices = result.at("/specification/intervals");
        JsonNode bytes = attribute(slices, "TimeSlice", "bytesAllocated");
        assertThat(bytes.at("/statistics/sum").asDouble())
                .isBetween(0.95 * Layered.STEPS * Layered.BYTES, 1.2 * Layered.STEPS * Layered.BYTES);
        if (result.at("/specification/threadSwitch").asText().equals("kernel")) {
            assertThat(named(slices, "TimeSlice").path("count").asInt()).isGreaterThanOrEqualTo(Layered.STEPS);
            assertThat(bytes.path("interpolated").asInt()).isPositive();
        }
        JsonNode ipc = attribute(slices, "TimeSlice", "ipc");
        if (result.path("unavailable").has("hardware.cycles")) {
            assertThat(ipc.path("unavailable").asText()).contains("hardware.");
            assertThat(ipc.has("statistics")).isFalse();
        } else {
            assertThat(ipc.at("/statistics/median").asDouble()).isBetween(0.01, 8.0);
        }
        Recorded run = new Recorded(folder.resolve("run.sonde"));
        assertThat(run.samples).isEmpty();
        assertThat(Sonde.inProcess("metrics", folder.resolve("run.sonde").toString())
                        .expectExit(0)
                        .stdout())
                .contains("vm.alloc.bytes", "interval TimeSlice")
                .doesNotContain("vm.gc.pause");
    }

    @ParameterizedTest
    @OnJdks({17, 25})
    @Quick
    void eventsOfEveryOriginAreExactAndAFailedAssertionSetsTheExitCode(int jdk) throws Exception {
        JsonNode result = record(Jdks.java(jdk), """
                specification All {
                  measure default;
                  event In on entry of subjects.recorded.Layered.step { long bytes = vm.alloc.bytes; long clock = os.perf.clock; long cpu = os.cpu.time; }
                  event Out on exit of subjects.recorded.Layered.step { long bytes = vm.alloc.bytes; long clock = os.perf.clock; long cpu = os.cpu.time; }
                  event Fail on entry of subjects.recorded.Layered.fail;
                  event Phase on api "phase" { int number; string name; }
                  event GC on jfr jdk.GarbageCollection { string cause; }
                  event Tick on timer 200ms { long heap = vm.heap.used; }
                  interval Step {
                    starts with In; ends with Out;
                    long bytes = end.bytes - start.bytes; long clock = end.clock - start.clock; long cpu = end.cpu - start.cpu;
                  }
                  interval Steps { starts with Phase where start.name == "steps"; ends with Phase where end.number == start.number + 1; }
                  assert count(GC.cause == "System.gc()") == 2;
                  assert median(Step.bytes) > 1MB && median(Step.bytes) < 1.1MB;
                  assert Steps.duration > 400ms;
                  assert sum(library.exceptions) > 19_000 && sum(library.exceptions) < 22_000;
                  assert sum(library.file.sync) > 0 && min(Tick.heap) > 0 && sum(vm.safepoint.count) >= 2;
                  assert Step.bytes < 1KB;
                  how { size = 64; ownership = global; overflow = flush; target = file; }
                }""").expectExit(1).json();
        JsonNode spec = result.path("specification");
        assertThat(spec.path("assertions").findValuesAsText("outcome"))
                .as(spec.toPrettyString())
                .containsExactly("held", "held", "held", "held", "held", "failed");
        assertThat(named(spec.path("intervals"), "Step").path("count").asInt()).isEqualTo(Layered.STEPS);
        assertThat(named(spec.path("events"), "Fail").path("count").asInt()).isEqualTo(Layered.STEPS * Layered.THROWN);
        assertThat(attribute(spec.path("intervals"), "Step", "bytes")
                        .path("interpolated")
                        .asInt())
                .isZero();

        // The software clock goes the way of the hardware counters.
        JsonNode clock = attribute(spec.path("intervals"), "Step", "clock");
        if (result.path("unavailable").has("os.perf.clock")) {
            assertThat(clock.path("unavailable").asText()).contains("perf");
        } else {
            assertThat(clock.at("/statistics/median").asDouble())
                    .isCloseTo(
                            attribute(spec.path("intervals"), "Step", "cpu")
                                    .at("/statistics/median")
                                    .asDouble(),
                            withinPercentage(50));
        }
        String csv = Sonde.run(
                        "export",
                        folder.resolve("run.sonde").toString(),
                        "--to",
                        "csv",
                        "--table",
                        "Step",
                        "--out",
                        "-")
                .expectExit(0)
                .stdout();
        assertThat(csv).startsWith("\"time\",\"thread\",\"duration\",\"bytes\"").hasLineCount(Layered.STEPS + 1);
    }

    @ParameterizedTest
    @CsvSource({"drop,thread", "disable,global"})
    void aFullBufferIsCountedAndLeavesAssertionsUndecided(String overflow, String ownership) throws Exception {
        JsonNode result = record(Jdks.java(), """
                specification Small {
                  event Fail on entry of subjects.recorded.Layered.fail;
                  assert Fail.time > 0;
                  how { size = 10; overflow = %s; ownership = %s; }
                }""".formatted(overflow, ownership))
                .expectExit(1)
                .json();
        assertThat(result.at("/specification/events/0/count").asInt()).isEqualTo(Layered.STEPS * Layered.THROWN);
        assertThat(result.at("/specification/assertions/0/outcome").asText()).isEqualTo("undecided");
        assertThat(result.path("warnings").toString()).containsPattern("19\\d\\d\\d events");
    }

    @Test
    void everyLayerHasMetricsAndAnUnavailableOneSaysWhy() throws Exception {
        JsonNode metrics = Sonde.run("metrics", "--json").expectExit(0).json().path("metrics");
        assertThat(metrics.findValuesAsText("layer"))
                .containsOnly("application", "framework", "library", "vm", "native", "os", "hardware");
        assertThat(metrics).allMatch(metric -> metric.path("available").asBoolean() != metric.has("cause"));
        assertThat(named(metrics, "vm.gc.pause").path("available").asBoolean()).isTrue();
    }

    @Test
    void hardwareCountersCountWhereTheyExist() throws Exception {
        JsonNode metrics = Sonde.run("metrics", "--json").expectExit(0).json().path("metrics");
        assumeTrue(
                named(metrics, "hardware.ipc").path("available").asBoolean(), "This machine has no hardware counters.");
        record(
                        Jdks.java(),
                        "specification H { assert sum(hardware.instructions) > 1e7 && median(hardware.ipc) > 0.01; }")
                .expectExit(0);
    }

    @Test
    @Tag("alone")
    void countersAgreeWithGetrusageAndTheGcLog() throws Exception {
        assertThat(CountersBenchmark.compare(new Checkout(Build.ROOT), folder, List.of(), false))
                .hasSize(6)
                .allSatisfy(
                        pair -> assertThat(pair.own()).as(pair.metric()).isCloseTo(pair.other(), withinPercentage(25)));
    }

    @Test
    @Tag("alone")
    void perturbationReportsTheCostOfTracing() throws Exception {
        Path spec = Files.writeString(
                folder.resolve("dear.spec"),
                "specification Dear { event F on entry of subjects.recorded.Layered.fail { long cpu = os.cpu.time; } }");
        List<String> arguments = new ArrayList<>(List.of(
                "perturbation",
                "--json",
                "--pairs",
                "2",
                "--spec",
                spec.toString(),
                "--out",
                folder.toString(),
                "--use-case",
                Layered.class.getName() + ".step"));
        arguments.addAll(layered(Jdks.java(), "counted"));
        JsonNode result = Sonde.run(arguments).expectExit(0).json();
        assertThat(result.at("/cost/metric").asText()).isEqualTo("application.latency");
        // The recordings' histograms hold the same latencies, apart from the metrics that the command compared.
        double without = meanLatency("without");
        double with = meanLatency("with");
        assertThat(result.at("/cost/without").asDouble()).isCloseTo(without, withinPercentage(3));
        assertThat(result.at("/cost/with").asDouble()).isCloseTo(with, withinPercentage(3));
        assertThat(result.at("/cost/change").asDouble())
                .isCloseTo(with / without - 1, within(0.05))
                .isStrictlyBetween(
                        result.at("/cost/low").asDouble(),
                        result.at("/cost/high").asDouble());
        assertThat(Sonde.inProcess("metrics", folder.resolve("with-1.sonde").toString())
                        .expectExit(0)
                        .stdout())
                .contains("event F");
        assertThat(Sonde.inProcess("metrics", folder.resolve("without-1.sonde").toString())
                        .expectExit(0)
                        .stdout())
                .doesNotContain("event F");
        assertThat(result.path("shifts")
                        .valueStream()
                        .filter(shift -> shift.path("metric").asText().equals("vm.alloc.bytes"))
                        .findAny()
                        .orElseThrow()
                        .path("without")
                        .asDouble())
                .isCloseTo(Layered.BYTES, withinPercentage(15));
    }

    /** In nanoseconds, over both runs of one side of a perturbation. */
    private double meanLatency(String side) {
        return IntStream.of(1, 2)
                .mapToObj(pair -> new Recorded(folder.resolve(side + "-" + pair + ".sonde")))
                .mapToDouble(run ->
                        run.latencies.get(Layered.class.getName() + ".step").getMean())
                .average()
                .orElseThrow();
    }
}
