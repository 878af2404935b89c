package dev.sonde.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sonde.benchmarks.fleet.Uploader;
import dev.sonde.examples.Loopback;
import dev.sonde.fleet.server.Collector;
import dev.sonde.system.harness.Build;
import dev.sonde.system.harness.Child;
import dev.sonde.system.harness.Outcome;
import dev.sonde.system.harness.SmallDisks;
import dev.sonde.system.harness.Sonde;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** However the agent is loaded, a host that runs out of disk, heap or file descriptors answers every request. */
class ScarcityIT {
    private static final Pattern RECORDING = Pattern.compile("Recording ");

    /** Longer than the two seconds between the batches of an agent that writes a file. */
    private static final Duration A_BATCH = Duration.ofMillis(2200);

    private static final Path SHARED_MEMORY = Path.of("/dev/shm");
    private static final String NO_LIBRARY = "-Done.profiler.libraryPath=/nowhere.so";

    enum Mode {
        LAUNCH,
        ATTACH,
        FILE,
        PORT,
        FLEET
    }

    @TempDir
    Path folder;

    private Path tmp;
    private String out;
    private final List<AutoCloseable> started = new ArrayList<>();
    private Child server;
    private Child tool;
    private Collector collector;

    @BeforeEach
    void name() throws IOException {
        tmp = Files.createDirectory(folder.resolve("tmp"));
        out = folder.resolve("run.sonde").toString();
    }

    @AfterEach
    void stop() throws Exception {
        for (AutoCloseable one : started) {
            one.close();
        }
    }

    static Stream<Arguments> everyModeAndJdk() {
        return Stream.of(Mode.values()).flatMap(mode -> Stream.of(Arguments.of(mode, 17), Arguments.of(mode, 25)));
    }

    @ParameterizedTest
    @MethodSource("everyModeAndJdk")
    void theTemporaryFolderIsFullFromTheStartAndDescriptorsRunOut(Mode mode, int jdk) throws Exception {
        StrainedHost host =
                start(mode, jdk, new SmallDisks().mount(tmp, 16).fill(tmp).limitDescriptors(256));
        assertThat(host.get("/grow")).isEqualTo("full");
        host.get("/before");

        // The agent gives some descriptors back now and then, and the host takes those too.
        host.keepBusy("/exhaust", A_BATCH);
        host.get("/release");

        assertThat(host.get("/jmx")).as("JMX works for the host").isEqualTo("true");
        assertThat(host.get("/flight")).as("Flight Recorder was started").isEqualTo("false");
        assertSampledAfterwards(mode, host);
    }

    @ParameterizedTest
    @MethodSource("everyModeAndJdk")
    void theTemporaryFolderFillsAndASmallHeapMeets50000RoutesAndStatements(Mode mode, int jdk) throws Exception {
        StrainedHost host = start(mode, jdk, new SmallDisks().mount(tmp, 16), "-Xmx32m");
        host.get("/before");

        assertThat(host.get("/fill")).isEqualTo("full");
        host.sendDistinct(50_000);

        assertSampledAfterwards(mode, host);
    }

    @ParameterizedTest
    @ValueSource(ints = {17, 25})
    void flightRecorderStandsInUntilItsDiskFills(int jdk) throws Exception {
        SmallDisks disks = new SmallDisks().mount(tmp, 96).mount(SHARED_MEMORY, 1);
        StrainedHost host = start(Mode.PORT, jdk, disks, NO_LIBRARY);
        assertThat(host.get("/flight")).isEqualTo("true");
        host.keepBusy("/before", A_BATCH);

        while (host.get("/grow").equals("ok")) {
            host.get("/before");
        }
        host.keepBusy("/before", A_BATCH);

        assertThat(finish(Mode.PORT, host).path("warnings").toString()).contains("Flight Recorder's disk");
    }

    @ParameterizedTest
    @ValueSource(ints = {17, 25})
    void flightRecorderStandsInWhileThereAreDescriptors(int jdk) throws Exception {
        StrainedHost host = start(Mode.PORT, jdk, new SmallDisks().limitDescriptors(256), NO_LIBRARY);
        host.get("/before");

        host.keepBusy("/exhaust", A_BATCH);
        host.get("/release");
        // The batch that ends the shortage is left out too.
        host.keepBusy("/before", A_BATCH);

        assertThat(assertSampledAfterwards(Mode.PORT, host).path("warnings").toString())
                .contains("too few free file descriptors for Flight Recorder");
    }

    @ParameterizedTest
    @ValueSource(ints = {17, 25})
    void withoutAnySamplerUseCasesAreStillRecorded(int jdk) throws Exception {
        StrainedHost host = start(Mode.LAUNCH, jdk, new SmallDisks().mount(tmp, 16), NO_LIBRARY, "-Xmx32m");
        for (int i = 0; i < 3; i++) {
            host.get("/before");
        }
        assertThat(host.get("/flight")).isEqualTo("false");

        JsonNode top = finish(Mode.LAUNCH, host);

        assertThat(top.path("warnings").toString()).contains("no stack samples", "share of a heap");
        assertThat(top.path("events").toString()).doesNotContain("cpu");
        assertThat(new Recorded(Path.of(out)).latencies.get("GET /before").getTotalCount())
                .isEqualTo(3);
    }

    private StrainedHost start(Mode mode, int jdk, SmallDisks disks, String... moreFlags) throws Exception {
        int port = Loopback.freePort();
        int control = Loopback.freePort();
        Path token = Files.writeString(folder.resolve("token"), "a-token-of-enough-characters");
        List<String> flags = new ArrayList<>(List.of(moreFlags));
        String agent = "-javaagent:" + Build.AGENT_JAR + "=";
        if (mode == Mode.FILE) {
            flags.add(agent + "dir=" + tmp + ",file=" + out);
        } else if (mode == Mode.PORT) {
            flags.add(agent + "port=" + control + ",tokenFile=" + token);
        } else if (mode == Mode.FLEET) {
            collector = keep(Uploader.quietCollector(folder.resolve("data")));
            flags.add(agent + "app=strained,release=1,server=" + collector.url());
        }
        List<String> command = disks.around(StrainedHost.command(jdk, port, tmp, flags));
        if (mode == Mode.LAUNCH) {
            command.add(0, "--");
            server = record(command);
            server.awaitPort(port);
        } else {
            server = keep(Child.serve(command, port));
        }
        if (mode == Mode.ATTACH) {
            record(List.of("--pid", Long.toString(server.pid()))).awaitStderr(RECORDING);
        } else if (mode == Mode.PORT) {
            record(List.of("--connect", Loopback.HOST + ":" + control, "--connect-token-file", token.toString()))
                    .awaitStderr(RECORDING);
        }
        return keep(new StrainedHost(port));
    }

    private Child record(List<String> target) throws Exception {
        List<String> arguments = new ArrayList<>(List.of("record", "--out", out));
        arguments.addAll(target);
        tool = keep(Sonde.start(arguments));
        return tool;
    }

    private <T extends AutoCloseable> T keep(T one) {
        started.add(0, one);
        return one;
    }

    private JsonNode assertSampledAfterwards(Mode mode, StrainedHost host) throws Exception {
        // The batch in which the sampler has to move may be lost, and a fleet's last up to four seconds.
        host.keepBusy(
                "/after",
                A_BATCH.multipliedBy(mode == Mode.FLEET ? 3 : mode == Mode.FILE ? 2 : 1)
                        .plusSeconds(1));
        JsonNode top = finish(mode, host);
        assertThat(top.path("methods").findValuesAsText("method")).contains("subjects.hosts.Strained.after");
        return top;
    }

    /** Ends the host, which must not have noticed the agent, and returns the JSON of {@code top}. */
    private JsonNode finish(Mode mode, StrainedHost host) throws Exception {
        host.get("/exit");
        Outcome ended = server.finish().expectExit(0);
        // Without a descriptor there is no socket, and a fleet's agent says once that it cannot upload.
        String said = (ended.stdout() + ended.stderr())
                .replaceFirst("sonde: the collector at \\S+ cannot be reached \\(SocketException\\)", "");
        assertThat(said).doesNotContain("Exception", "Error", "[error]", "sonde: the");
        if (tool != null) {
            tool.finish().expectExit(0);
        }
        Outcome top = mode == Mode.FLEET
                ? Sonde.inProcess("fleet", "top", "--json", "--server", "" + collector.url(), "--app", "strained")
                : Sonde.inProcess("top", "--json", out);
        return top.expectExit(0).json();
    }
}
