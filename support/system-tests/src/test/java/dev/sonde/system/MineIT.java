package dev.sonde.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sonde.mine.graph.FlowGraph;
import dev.sonde.mine.graph.GraphReader;
import dev.sonde.system.harness.Build;
import dev.sonde.system.harness.Child;
import dev.sonde.system.harness.Jdks;
import dev.sonde.system.harness.OnJdks;
import dev.sonde.system.harness.Quick;
import dev.sonde.system.harness.Sonde;
import dev.sonde.system.harness.Tab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import subjects.recorded.Branchy;

class MineIT {
    private static final String CLASSES =
            Build.ROOT.resolve("support/system-tests/target/test-classes").toString();
    private static final Path SOURCES = Build.ROOT.resolve("support/system-tests/src/test/java");

    @TempDir
    Path folder;

    private static double callsOf(String name, FlowGraph graph) {
        return graph.edges().stream()
                .filter(edge -> graph.nodes().get(edge.to()).attributes().contains("callee:java.lang.Integer." + name))
                .mapToDouble(FlowGraph.Edge::frequency)
                .sum();
    }

    private static void assertFormatIsFirst(JsonNode mined) throws IOException {
        List<String> source = Files.readAllLines(SOURCES.resolve("subjects/recorded/Branchy.java"));
        JsonNode first = mined.at("/patterns/0");
        assertThat(first.path("form").asText()).contains("call String.format");
        assertThat(first.path("share").asDouble()).isGreaterThan(0.5);
        assertThat(first.path("instances")).hasSize(3).allSatisfy(instance -> {
            assertThat(instance.path("file").asText()).isEqualTo("Branchy.java");
            assertThat(source.get(instance.path("line").asInt() - 1)).contains("String.format");
        });
    }

    @ParameterizedTest
    @OnJdks({17, 25})
    @Quick
    void aRecordingHasExactFrequenciesAndItsPatternLeadsToTheSource(int jdk) throws Exception {
        String file = folder.resolve("run.sonde").toString();
        Path graphs = folder.resolve("graphs.jsonl");
        Sonde.run(
                        "record",
                        "--flow",
                        "--metrics",
                        "none",
                        "--out",
                        file,
                        "--",
                        Jdks.java(jdk).toString(),
                        "-Xverify:all",
                        "-cp",
                        CLASSES,
                        Branchy.class.getName(),
                        "4500")
                .expectExit(0);
        Sonde.inProcess("export", file, "--to", "graphs", "--out", graphs.toString())
                .expectExit(0);

        FlowGraph ways = GraphReader.read(graphs).stream()
                .filter(one -> one.name().endsWith(".ways"))
                .findAny()
                .orElseThrow();
        double rounds = ways.edges().get(0).frequency() / 12;
        assertThat(ways.estimated()).isFalse();
        assertThat(rounds).isGreaterThan(1000);
        // Counting begins and ends within a round.
        Map.of("signum", 3, "bitCount", 9, "reverse", 3, "highestOneBit", 1, "lowestOneBit", 2)
                .forEach((callee, times) ->
                        assertThat(callsOf(callee, ways)).as(callee).isCloseTo(times * rounds, within(12.0)));
        assertFormatIsFirst(
                Sonde.inProcess("mine", file, "--json").expectExit(0).json());
        if (jdk == 17 && !Build.QUICK) {
            assertIsDrawn(file);
        }
    }

    private void assertIsDrawn(String file) throws Exception {
        Path page = folder.resolve("page.html");
        Sonde.inProcess("report", file, "--sources", SOURCES.toString(), "--out", page.toString())
                .expectExit(0);
        try (Tab tab = new Tab()) {
            tab.open(page.toUri().toString());
            tab.one(".top nav a:last-child").click();
            tab.await("#pattern .flow", "call String.format");
            String second = tab.texts("#instances a.method").get(1);
            tab.all("#instances a.method").get(1).click();
            tab.await("#instance h2", second);
            assertThat(tab.texts("#instance .node.marked"))
                    .anyMatch(text -> text.contains("invokestatic String.format"));
            assertThat(tab.text("#source tr.marked")).contains("String.format(");
            tab.assertQuiet();
        }
    }

    @Test
    void anOrdinaryJfrFileIsMinedWithItsClassPath() throws Exception {
        String file = folder.resolve("run.jfr").toString();
        try (Child program = Child.start(List.of(
                Jdks.java().toString(),
                "-XX:+UnlockDiagnosticVMOptions",
                "-XX:+DebugNonSafepoints",
                "-XX:StartFlightRecording=jdk.ExecutionSample#period=5ms,filename=" + file,
                "-cp",
                CLASSES,
                Branchy.class.getName(),
                "2000"))) {
            program.finish().expectExit(0);
        }

        assertThat(Sonde.inProcess("mine", file).expectExit(2).stderr()).contains("--classpath");
        JsonNode mined = Sonde.inProcess("mine", file, "--classpath", CLASSES, "--json")
                .expectExit(0)
                .json();
        assertFormatIsFirst(mined);
        assertThat(mined.path("estimatedShare").asDouble()).isEqualTo(1);
        assertThat(mined.path("warnings").toString()).contains("estimated from samples");
    }
}
