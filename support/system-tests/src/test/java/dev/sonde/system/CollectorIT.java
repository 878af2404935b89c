package dev.sonde.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sonde.benchmarks.fleet.CrashBenchmark;
import dev.sonde.benchmarks.fleet.SmallFleet;
import dev.sonde.benchmarks.fleet.Uploader;
import dev.sonde.benchmarks.measure.Checkout;
import dev.sonde.examples.MavenJars;
import dev.sonde.system.harness.Build;
import dev.sonde.system.harness.Child;
import dev.sonde.system.harness.Jdks;
import dev.sonde.system.harness.Prerequisites;
import dev.sonde.system.harness.RunningCollector;
import dev.sonde.system.harness.Trino;
import dev.sonde.wire.FleetWire;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import subjects.fleet.Confidential;

/** The collector as a process: killed, fed by another maker's agent, and scaled out. */
class CollectorIT {
    @TempDir
    Path folder;

    @Test
    void killingItLosesNothingAcknowledgedAndCountsNothingTwice() throws Exception {
        CrashBenchmark.Result result = CrashBenchmark.rounds(new Checkout(Build.ROOT), folder, 3);

        assertThat(result.acknowledged()).isGreaterThan(100);
        assertThat(result.faults()).isEmpty();
    }

    @Test
    void pyroscopesAgentProfilesIntoIt() throws Exception {
        Path agent = Prerequisites.jar(new MavenJars.Artifact("io.pyroscope", "agent", "2.9.2"));
        try (RunningCollector collector = RunningCollector.start(folder);
                Child host = Child.start(List.of(
                        "env",
                        "PYROSCOPE_APPLICATION_NAME=payroll",
                        "PYROSCOPE_SERVER_ADDRESS=" + collector.url(),
                        "PYROSCOPE_FORMAT=jfr",
                        "PYROSCOPE_LABELS=release=1.2+b7,region=eu west",
                        "PYROSCOPE_UPLOAD_INTERVAL=2s",
                        Jdks.java(17).toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-javaagent:" + agent,
                        "-cp",
                        Checkout.home(Confidential.class).toString(),
                        Confidential.class.getName()))) {
            for (int i = 0;
                    i < 100
                            && (collector.get("/api/releases").path("releases").isEmpty()
                                    || collector
                                                    .get("/api/top?app=payroll")
                                                    .path("uploads")
                                                    .asInt()
                                            < 2);
                    i++) {
                host.type("work\nwork\nwork " + i + "\n");
                host.awaitStderr(Pattern.compile("done work " + i + "\n"));
            }

            JsonNode top = collector
                    .fleet("top", "--app", "payroll", "--release", "1.2+b7", "--json")
                    .expectExit(0)
                    .json();

            assertThat(top.at("/methods/0/method").asText())
                    .isEqualTo(Confidential.class.getName() + "$Salaries.recompute");
            assertThat(top.path("instances").asInt()).isEqualTo(1);
            assertThat(top.path("total").asDouble() / top.path("samples").asDouble())
                    .isEqualTo(1e7);
            assertThat(top.required("warnings")).isEmpty();
        }
    }

    @Test
    void trinoAnswersAsDuckDbDoesOverTwoCollectorsData() throws Exception {
        Path data = folder.resolve("data");
        try (Trino trino = new Trino(folder);
                RunningCollector duck = RunningCollector.start(data);
                RunningCollector other =
                        RunningCollector.start(data, "--engine", "trino", "--jdbc-url", trino.jdbcUrl())) {
            List<FleetWire.Upload> uploads = SmallFleet.uploads(24);
            for (int i = 0; i < uploads.size(); i++) {
                // A third of them reach both.
                for (RunningCollector collector :
                        i % 3 == 0 ? List.of(duck, other) : List.of(i % 3 == 1 ? duck : other)) {
                    assertThat(Uploader.post(URI.create(collector.url()), Uploader.gzip(uploads.get(i))))
                            .isEqualTo(200);
                }
            }
            other.get("/api/releases");
            assertThat(duck.get("/api/top?app=small").path("uploads").asInt()).isEqualTo(uploads.size());
            assertThat(duck.get("/api/diff?app=small")
                            .at("/regressions/0/method")
                            .asText())
                    .isEqualTo("small.C0.run");
            assertThat(duck.get("/api/paths?app=small&useCase=GET+/a").path("together"))
                    .isNotEmpty();

            for (String query :
                    List.of("top?release=2&cohort=beta", "paths?useCase=GET+/a", "coverage?from=2020-01-01", "diff?")) {
                String target = "/api/" + query + "&app=small";
                assertSame(target, other.get(target), duck.get(target));
            }
            assertThat(Files.readAllBytes(export(other))).isEqualTo(Files.readAllBytes(export(duck)));
        }
    }

    private Path export(RunningCollector collector) throws Exception {
        Path file = folder.resolve(collector.port() + ".pb.gz");
        collector.fleet("export", "--app", "small", "--out", file.toString()).expectExit(0);
        return file;
    }

    /** The engines add in different orders. */
    private static void assertSame(String where, JsonNode actual, JsonNode expected) {
        assertThat(actual.size()).as(where).isEqualTo(expected.size());
        if (expected.isObject()) {
            expected.properties()
                    .forEach(field ->
                            assertSame(where + "/" + field.getKey(), actual.path(field.getKey()), field.getValue()));
        } else if (expected.isArray()) {
            IntStream.range(0, expected.size())
                    .forEach(i -> assertSame(where + "/" + i, actual.get(i), expected.get(i)));
        } else if (expected.isNumber()) {
            assertThat(actual.asDouble())
                    .as(where)
                    .isCloseTo(expected.asDouble(), within(1e-7 * (1 + Math.abs(expected.asDouble()))));
        } else {
            assertThat(actual).as(where).isEqualTo(expected);
        }
    }
}
