package dev.sonde.system;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sonde.system.harness.Build;
import dev.sonde.system.harness.Child;
import dev.sonde.system.harness.Jdks;
import dev.sonde.system.harness.Outcome;
import dev.sonde.system.harness.RunningCollector;
import dev.sonde.system.harness.Sonde;
import dev.sonde.system.harness.SubjectClasses;
import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where latency goes: in the tail, by activity, and in statements and outbound calls. */
class LatencyIT {
    private static final String WORKER = "subjects.Worker";

    @TempDir
    Path folder;

    @Test
    void aRareStallIsARegressionThoughTheMeanIsTheSame() throws Exception {
        List<String> old = List.of(stalls("old"), stalls("old"));
        List<String> now = List.of(stalls("new"), stalls("new"));

        Outcome diff = Sonde.inProcess(
                        "diff", "--json", "--before", old.get(0), old.get(1), "--after", now.get(0), now.get(1))
                .expectExit(1);
        JsonNode tail = diff.json().at("/regressions/0");
        assertThat(tail.at("/timing/what").asText()).as(diff.stdout()).isEqualTo("p99");
        assertThat(tail.path("useCase").asText()).isEqualTo("GET /orders");
        assertThat(tail.at("/timing/millisAfter").asDouble()).isGreaterThan(200);
        JsonNode slow = Sonde.inProcess("top", now.get(0), "--slow", "--json")
                .expectExit(0)
                .json()
                .at("/slow/0");
        assertThat(slow.at("/methods/0/method").asText())
                .as(slow.toString())
                .isEqualTo("subjects.recorded.Stalls.refreshRates");
        assertThat(Sonde.inProcess("top", now.get(0), "--slow").expectExit(0).stdout())
                .contains("Stalls.refreshRates (Stalls.java:");
    }

    private String stalls(String version) throws Exception {
        String file = Files.createTempFile(folder, version, ".sonde").toString();
        String main = "subjects.recorded.Stalls";
        Sonde.run(
                        "record",
                        "--out",
                        file,
                        "--metrics",
                        "none",
                        "--",
                        Jdks.java().toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        SubjectClasses.compile(main, List.of()).toString(),
                        main,
                        version)
                .expectExit(0);
        return file;
    }

    private static Outcome work(int jdk, String threads, int rounds, String options, String... flags) throws Exception {
        List<Path> classPath = new ArrayList<>(SubjectClasses.serverJars("clients"));
        classPath.add(SubjectClasses.compile(WORKER, classPath));
        List<String> command = new ArrayList<>(
                List.of(Jdks.java(jdk).toString(), "-Xverify:all", "-javaagent:" + Build.AGENT_JAR + "=" + options));
        command.addAll(List.of(flags));
        command.addAll(List.of("-cp", SubjectClasses.join(classPath), WORKER, threads, Integer.toString(rounds)));
        try (Child worker = Child.start(command)) {
            return worker.finish().expectExit(0);
        }
    }

    @ParameterizedTest
    @CsvSource({"17, platform", "25, virtual"})
    @Tag("alone")
    void theAgentAloneRecordsWhereTheTimeWent(int jdk, String threads) throws Exception {
        Path file = folder.resolve("alone.sonde");
        // The temporary folder cannot be written, and the attach and compiler modules are absent.
        work(
                jdk,
                threads,
                4,
                "file=" + file + ",interval=2ms",
                "-Djava.io.tmpdir=/proc",
                "-Ddb.password=hunter2",
                "--limit-modules",
                "java.se,jdk.httpserver,jdk.management,jdk.unsupported");

        JsonNode top =
                Sonde.inProcess("top", "--json", file.toString()).expectExit(0).json();
        assertThat(top.required("warnings")).isEmpty();
        Map<String, String> largest = new TreeMap<>();
        top.path("time")
                .forEach(split -> largest.put(
                        split.path("useCase").asText().replace(WORKER + ".", ""),
                        Collections.max(
                                        split.path("millis").properties(),
                                        Comparator.comparingDouble(
                                                part -> part.getValue().asDouble()))
                                .getKey()));
        assertThat(largest)
                .as(top.path("time").toString())
                .containsAllEntriesOf(Map.of(
                        "computes",
                        "cpu",
                        "queries",
                        "database",
                        "reads",
                        "io",
                        "locks",
                        "locks",
                        "enters",
                        "locks",
                        "queues",
                        "queueing",
                        "collects",
                        "gc",
                        "dozes",
                        "waiting"));
        assertThat(outbound(top))
                .contains(
                        "4 SELECT ?, nap(?) from Worker.java",
                        "28 SELECT ? WHERE ? IN (?) from Worker.java",
                        "4 GET 127.0.0.1/slow from Worker.java",
                        "1 (a batch of unlike statements) from Worker.java",
                        "1 GET 127.0.0.1/jdk/{id} from Worker.java",
                        "1 GET 127.0.0.1/async/{id} from Worker.java",
                        "1 GET 127.0.0.1/ok/{id} from Worker.java",
                        "1 GET 127.0.0.1/four/{id} from Worker.java",
                        "1 POST 127.0.0.1/five/{id} from Worker.java");
        assertThat(top.toString()).doesNotContain("secret");

        byte[] whole = Files.readAllBytes(file);
        assertThat(new String(new GZIPInputStream(new ByteArrayInputStream(whole)).readAllBytes(), ISO_8859_1))
                .doesNotContain("hunter2", "secret-");
        JsonNode cut = Sonde.inProcess(
                        "top",
                        "--json",
                        Files.write(file, Arrays.copyOf(whole, whole.length * 3 / 4))
                                .toString())
                .expectExit(0)
                .json();
        assertThat(cut.path("warnings").toString()).contains("cut short");
        assertThat(cut.path("samples").asInt()).isPositive();
    }

    private static List<String> outbound(JsonNode top) {
        return top.path("outbound")
                .valueStream()
                .filter(one -> one.path("useCase").asText().startsWith(WORKER))
                .map(one -> one.path("calls") + " " + one.path("text").asText() + " from "
                        + one.path("file").asText())
                .toList();
    }

    @Test
    void aFleetListsStatementsAndHidesThemUnderAKey() throws Exception {
        Path key = Files.writeString(folder.resolve("key"), "a-key-of-enough-characters");
        try (RunningCollector collector = RunningCollector.start(folder.resolve("data"))) {
            work(17, "platform", 1, "server=" + collector.url() + ",app=open,release=1,route=/slow");
            work(17, "platform", 1, "server=" + collector.url() + ",app=keyed,release=1,keyFile=" + key);

            assertThat(outbound(collector
                            .fleet("top", "--app", "open", "--json")
                            .expectExit(0)
                            .json()))
                    .anyMatch(one -> one.startsWith("7 SELECT ? WHERE ? IN (?)"))
                    .anyMatch(one -> one.startsWith("1 GET /slow"));
            JsonNode keyed = collector
                    .fleet("top", "--app", "keyed", "--json")
                    .expectExit(0)
                    .json();
            assertThat(keyed.path("outbound")).isNotEmpty();
            assertThat(keyed.toString()).doesNotContain("SELECT", "Worker", "127.0.0.1");
        }
    }
}
