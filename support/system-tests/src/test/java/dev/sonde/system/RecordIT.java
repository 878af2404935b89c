package dev.sonde.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.examples.Loopback;
import dev.sonde.profile.Event;
import dev.sonde.profile.FrameType;
import dev.sonde.profile.Mark;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.Sample;
import dev.sonde.system.harness.Build;
import dev.sonde.system.harness.Child;
import dev.sonde.system.harness.HttpUser;
import dev.sonde.system.harness.Jdks;
import dev.sonde.system.harness.OnJdks;
import dev.sonde.system.harness.Outcome;
import dev.sonde.system.harness.Quick;
import dev.sonde.system.harness.Sonde;
import dev.sonde.system.harness.Subject;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import subjects.recorded.Job;

class RecordIT {
    private static final String OPERATION = "subjects.recorded.Job.operation";
    private static final String NO_LIBRARY = "-Done.profiler.libraryPath=/nowhere.so";

    @TempDir
    Path folder;

    private Path file() {
        return folder.resolve("run.sonde");
    }

    private static List<String> job(Path java, String flag, String... arguments) {
        String classPath = Build.ROOT.resolve("support/system-tests/target/test-classes")
                + File.pathSeparator
                + Build.ROOT.resolve("api/target/classes");
        List<String> command =
                new ArrayList<>(List.of(java.toString(), "-Xverify:all", flag, "-cp", classPath, Job.class.getName()));
        command.addAll(List.of(arguments));
        return command;
    }

    private List<String> record(List<String> command, String... flags) {
        List<String> arguments =
                new ArrayList<>(List.of("record", "--out", file().toString(), "--use-case", OPERATION));
        arguments.addAll(List.of(flags));
        arguments.add("--");
        arguments.addAll(command);
        return arguments;
    }

    @ParameterizedTest
    @OnJdks({17, 25})
    @Quick
    void recordsAProgramWithAsyncProfiler(int jdk) throws Exception {
        recordFromStartToEnd(jdk, "async-profiler");
    }

    @ParameterizedTest
    @OnJdks({17, 25})
    @Quick
    void recordsAProgramWithFlightRecorder(int jdk) throws Exception {
        recordFromStartToEnd(jdk, "flight-recorder");
    }

    private void recordFromStartToEnd(int jdk, String sampler) throws Exception {
        boolean fallback = sampler.equals("flight-recorder");
        List<String> command = job(Jdks.java(jdk), fallback ? NO_LIBRARY : "-Ddb.password=hunter2", "all");
        Outcome outcome = Sonde.run(record(command, "--count")).expectExit(0);
        Recorded run = new Recorded(file());

        assertThat(outcome.stdout()).isEmpty();
        assertThat(outcome.stderr()).doesNotContain("WARNING");
        assertThat(run.info.warnings())
                .filteredOn(warning -> !fallback || !warning.matches("(Flight Recorder's cpu|The lock) figures .*"))
                .hasSize(fallback ? 1 : 0);
        assertThat(run.info.environment())
                .containsEntry(ProfileInfo.SAMPLER, sampler)
                .containsEntry(ProfileInfo.DEBUG_INFO, "precise")
                .containsKeys(ProfileInfo.PROCESSORS, ProfileInfo.OS);
        assertThat(run.info.environment().get(ProfileInfo.JDK)).contains(" " + jdk);
        assertThat(run.info.environment().get(ProfileInfo.JVM_FLAGS))
                .contains("-Xverify:all")
                .doesNotContain("hunter2");

        // A recursion is one execution.
        assertThat(run.latencies.get(OPERATION).getTotalCount()).isEqualTo(Job.OPERATIONS);
        assertThat(run.latencies.get(OPERATION).getMinValue()).isGreaterThan(19_000_000);
        assertThat(run.latencies.get("import").getTotalCount()).isEqualTo(1);
        assertThat(run.calls)
                .containsEntry(OPERATION + " Job.tick", (long) Job.OPERATIONS * Job.TICKS)
                .containsEntry(OPERATION + " Job.operation", 3L * Job.OPERATIONS)
                .containsEntry("import Job.handedOver", 1L)
                .containsEntry(" Job.main", 1L);

        // The last of these are collected after main has returned.
        assertThat(run.in(Event.CPU, "Job.main")).extracting(Sample::thread).containsOnly("main");
        assertThat(run.in(Event.CPU, "Job.handedOver"))
                .extracting(Sample::useCase)
                .containsOnly("import");
        assertThat(run.in(Event.CPU, "Job.burn").stream()
                        .filter(one -> one.thread().equals("main"))
                        .map(Sample::useCase))
                .containsOnly(OPERATION);
        assertThat(run.in(Event.CPU, "Job.burn").stream()
                        .map(one -> one.stack().frames().get(0)))
                .anyMatch(leaf ->
                        leaf.method().name().equals("burn") && leaf.line() > 0 && leaf.type() != FrameType.JAVA);
        assertThat(run.samples).anyMatch(sample -> sample.event().equals(Event.ALLOC));
        assertThat(run.total(Event.LOCK, "Job.contend")).isGreaterThan(50e6);
        assertThat(run.info.events().contains(Event.WALL)).isNotEqualTo(fallback);
        if (!fallback) {
            // Flight Recorder throttles, and charges a burst of allocation to whatever it samples next.
            assertThat(run.total(Event.ALLOC, "Job.allocate")).isBetween(100e6, 400e6);
            assertThat(run.total(Event.WALL, "Job.nap")).isBetween(200e6, 2000e6);
        }
        assertThat(run.info.sourceFiles()).containsEntry(Job.class.getName(), "Job.java");
        assertThat(run.info.applicationClasses()).contains(Job.class.getName());
        assertThat(run.marks.stream()
                        .mapToLong(mark -> mark instanceof Mark.Count count ? count.amount() : 0)
                        .sum())
                .isEqualTo(3L * Job.OPERATIONS);
        assertThat(run.marks)
                .anyMatch(mark ->
                        mark instanceof Mark.Happening one && one.attributes().equals(Map.of("size", "7")));
    }

    @Test
    void theProgramKeepsItsInputAndOutputBehindAScriptThatAsksForTheVersionFirst() throws Exception {
        List<String> script = new ArrayList<>(List.of("sh", "-c", "\"$1\" -version 2>/dev/null; \"$@\"", "sh"));
        script.addAll(job(Jdks.java(), "-Xshare:auto", "echo", "7"));
        try (Child sonde = Sonde.start(record(script))) {
            sonde.type("hello\n");
            Outcome outcome = sonde.finish().expectExit(3);

            assertThat(outcome.stdout()).isEqualTo("echo hello\n");
            assertThat(outcome.stderr()).contains("exit code 7", "2 JVMs", "No call of " + OPERATION);
        }
        assertThat(new Recorded(file()).info.environment()).containsEntry(ProfileInfo.MAIN, Job.class.getName());
    }

    @ParameterizedTest
    @ValueSource(strings = {"target", "sonde"})
    void aKillLosesOnlyTheLastSeconds(String victim) throws Exception {
        try (Child target = Child.start(job(Jdks.java(), "-Xshare:auto", "forever"))) {
            target.awaitStderr(Pattern.compile("done"));
            List<String> arguments =
                    List.of("record", "--out", file().toString(), "--use-case", OPERATION, "--pid", "" + target.pid());
            try (Child sonde = Sonde.start(arguments)) {
                sonde.awaitStderr(Pattern.compile("Recording JVM"));
                // At least three seconds lie between two reports.
                int reports = target.stderr().split("done", -1).length + 1;
                target.awaitStderr(Pattern.compile("(?s)(done.*?){" + reports + "}"));
                (victim.equals("target") ? target : sonde).close();
                if (victim.equals("target")) {
                    assertThat(sonde.finish().expectExit(3).stderr()).contains("What was recorded until then");
                }
            }
        }
        Recorded run = new Recorded(file());

        assertThat(run.info.warnings()).anyMatch(warning -> warning.matches(".*(cut short|is missing).*"));
        assertThat(run.info.durationNanos()).isGreaterThan(1_000_000_000L);
        assertThat(run.latencies.get(OPERATION).getTotalCount()).isGreaterThan(10);
        assertThat(run.info.environment()).containsEntry(ProfileInfo.DEBUG_INFO, "recompiled");
    }

    @Test
    void routesAreUseCasesAndADetachLeavesNoProbe() throws Exception {
        int port = Loopback.freePort();
        try (Child server = Subject.JDK_VIRTUAL.start(Jdks.java(25), port);
                Child sonde = Sonde.start(List.of(
                        "record", "--json", "--count", "--out", file().toString(), "--pid", "" + server.pid()))) {
            sonde.awaitStderr(Pattern.compile("Recording JVM"));
            HttpUser browser = new HttpUser(port);
            for (int i = 0; i < 5; i++) {
                browser.get("/calls?n=100");
                browser.get("/sleep?ms=150");
            }
            browser.get("/quick?i=1");
            sonde.interrupt();
            assertThat(sonde.finish().expectExit(0).json().path("samples").asInt())
                    .isPositive();

            Recorded run = new Recorded(file());
            assertThat(run.calls).containsEntry("GET /calls Work.tick", 500L);
            assertThat(run.latencies.get("GET /sleep").getTotalCount()).isEqualTo(5);
            assertThat(run.in(Event.WALL, "Work.nap"))
                    .extracting(Sample::useCase)
                    .containsOnly("GET /sleep");

            // A probe that had stayed would count into this recording, which asks for no counts.
            try (Child again = Sonde.start(List.of("record", "--out", file().toString(), "--pid", "" + server.pid()))) {
                again.awaitStderr(Pattern.compile("Recording JVM"));
                browser.get("/calls?n=100");
                browser.get("/quick?i=1");
                again.interrupt();
                again.finish().expectExit(0);
            }
            Recorded plain = new Recorded(file());
            assertThat(plain.latencies).containsKey("GET /calls");
            assertThat(plain.calls).isEmpty();
        }
    }

    @Test
    @Quick
    void aControlPortRefusesAWrongTokenAndRecordsForTheRightOne() throws Exception {
        int port = Loopback.freePort();
        int control = Loopback.freePort();
        String token = "a-token-of-enough-characters";
        String agent = "-javaagent:" + Build.AGENT_JAR + "=port=" + control + ",tokenFile="
                + Files.writeString(folder.resolve("token"), token);
        List<String> arguments =
                List.of("record", "--count", "--out", file().toString(), "--connect", Loopback.HOST + ":" + control);
        try (Child server = Subject.JDK.start(Jdks.java(), port, agent)) {
            try (Child refused = Sonde.startWith("SONDE_TOKEN=another-token-altogether", arguments)) {
                assertThat(refused.finish().expectExit(3).stderr())
                        .contains("refused the token")
                        .doesNotContain("altogether");
            }
            assertThat(file()).doesNotExist();

            try (Child sonde = Sonde.startWith("SONDE_TOKEN=" + token, arguments)) {
                sonde.awaitStderr(Pattern.compile("Recording the JVM at"));
                HttpUser user = new HttpUser(port);
                user.get("/calls?n=100");
                // The server's thread may still be in the first request when its answer arrives.
                user.get("/sleep?ms=200");
                sonde.handle().destroy();
                sonde.finish().expectExit(0);
            }
            assertThat(server.isAlive()).isTrue();
        }
        assertThat(new Recorded(file()).calls).containsEntry("GET /calls Work.tick", 100L);
    }

    @Test
    void withoutConsentNothingIsRecorded() throws Exception {
        Sonde.run(record(job(Jdks.java(), "-Xshare:auto", "private"), "--count"))
                .expectExit(0);
        Recorded run = new Recorded(file());

        assertThat(run.in(Event.CPU, "Job.all")).isEmpty();
        assertThat(run.latencies).isEmpty();
        assertThat(run.marks).isEmpty();
        assertThat(run.info.warnings()).anyMatch(warning -> warning.contains("withdrew its consent"));
    }

    @Test
    void aDurationEndsTheProgramAndAFailedLaunchKeepsTheOldFile() throws Exception {
        Outcome outcome = Sonde.run(record(job(Jdks.java(), "-Xshare:auto", "forever"), "--duration", "1s", "--json"));
        assertThat(outcome.expectExit(0).json().path("seconds").asDouble()).isBetween(0.9, 30.0);
        byte[] recorded = Files.readAllBytes(file());

        assertThat(Sonde.run(record(List.of("sh", "-c", "exit 4")))
                        .expectExit(3)
                        .stderr())
                .contains("exit code 4", "no JVM");
        assertThat(file()).hasBinaryContent(recorded);
    }
}
