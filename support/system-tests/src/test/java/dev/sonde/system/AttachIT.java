package dev.sonde.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.profile.Event;
import dev.sonde.profile.Method;
import dev.sonde.profile.metric.Measures;
import dev.sonde.record.RecordOptions;
import dev.sonde.record.Recorder;
import dev.sonde.record.Supervision;
import dev.sonde.record.agent.AgentSession;
import dev.sonde.record.target.AgentSetup;
import dev.sonde.record.target.Attach;
import dev.sonde.record.target.Target;
import dev.sonde.system.harness.Build;
import dev.sonde.system.harness.Child;
import dev.sonde.system.harness.Jdks;
import dev.sonde.system.harness.OnJdks;
import dev.sonde.system.harness.Outcome;
import dev.sonde.system.harness.Quick;
import dev.sonde.system.harness.Sonde;
import dev.sonde.wire.DefaultPlan;
import dev.sonde.wire.Wire;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import subjects.attached.Warm;

/** What attaching does to a running JVM, as that JVM's own log tells it. */
class AttachIT {
    private static final String WARM = Warm.class.getName();
    private static final Pattern REDEFINED = Pattern.compile("redefined name=([^,]+),");

    @TempDir
    Path folder;

    private Child start(int jdk, String... flags) throws Exception {
        List<String> command = new ArrayList<>(List.of(Jdks.java(jdk).toString()));
        command.addAll(Jdks.BRIEF);
        command.addAll(List.of(flags));
        command.addAll(List.of(
                "-Xbatch",
                "-Xlog:redefine+class+load:file=" + folder.resolve("log"),
                "-cp",
                Build.ROOT.resolve("support/system-tests/target/test-classes").toString(),
                WARM));
        Child host = Child.start(command);
        host.awaitStderr(Pattern.compile("ready"));
        return host;
    }

    private List<String> redefined() {
        try {
            return REDEFINED
                    .matcher(Files.readString(folder.resolve("log")))
                    .results()
                    .map(found -> found.group(1))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private List<String> redefinedOfProgram() {
        return redefined().stream()
                .filter(name -> name.startsWith(WARM))
                .map(name -> name.substring(WARM.length()))
                .toList();
    }

    private static Target attach(Child host) {
        return Attach.to(host.pid(), AgentSetup.of(Build.AGENT_JAR));
    }

    private static RecordOptions options() {
        return new RecordOptions(
                null,
                List.of(),
                List.of(),
                false,
                false,
                Duration.ofMillis(10),
                Measures.of(List.of(), Measures.DEFAULT_TICK));
    }

    private static Wire.Plan.Builder plan() {
        return DefaultPlan.sampling(10_000_000).setGradual(true);
    }

    @ParameterizedTest
    @OnJdks({17, 25})
    @Quick
    void onlyClassesWithHooksOrHotCodeAreChanged(int jdk) throws Exception {
        try (Child host = start(jdk);
                Target target = attach(host)) {
            try (AgentSession session = AgentSession.start(target.endpoint(), plan().build())) {
                assertThat(redefined()).isEmpty();
                session.weave(state -> {}, () -> false);
                assertThat(redefinedOfProgram()).containsExactly("$Runner", "$Hot");

                host.type("\n");
                for (int batch = 0; batch < 100 && !redefinedOfProgram().contains("$Later"); batch++) {
                    session.collect(Duration.ofMillis(300), false, false);
                }
                session.collect(Duration.ofMillis(300), false, false);
                session.collect();
                assertThat(redefinedOfProgram()).containsExactly("$Runner", "$Hot", "$Later");

                Method cold = Method.ofJava(WARM + "$Cold", "<init>", "()V");
                assertThat(session.code().scope().isApplication(cold)).isTrue();
                assertThat(session.code().file(cold)).isEmpty();
                assertThat(session.code().file(Method.ofJava(WARM, "main", ""))).isEqualTo("Warm.java");
            }
            assertThat(redefinedOfProgram()).containsExactly("$Runner", "$Hot", "$Later", "$Runner");
        }
    }

    @Test
    void codeThatIsPreciseAlreadyIsNotCompiledAgain() throws Exception {
        try (Child host = start(25, "-XX:+UnlockDiagnosticVMOptions", "-XX:+DebugNonSafepoints");
                Target target = attach(host);
                AgentSession session = AgentSession.start(target.endpoint(), plan().build())) {
            session.weave(state -> {}, () -> false);

            assertThat(redefinedOfProgram()).containsExactly("$Runner");
        }
    }

    @Test
    void aRecordingThatIsStoppedEarlyHasTheSamplesFromBeforeAnyChange() throws Exception {
        Path file = folder.resolve("run.sonde");
        AtomicBoolean stopped = new AtomicBoolean();
        try (Child host = start(25);
                Target target = attach(host);
                Recorder recorder = new Recorder(file, options(), Supervision.NONE);
                AgentSession session = recorder.attach(target.endpoint())) {
            session.weave(state -> stopped.set(state.getChanged() > 0), stopped::get);
            recorder.record(session, stopped::get);

            assertThat(recorder.finish().warnings())
                    .satisfiesExactlyInAnyOrder(
                            warning -> assertThat(warning).contains("before its probes"),
                            warning -> assertThat(warning).contains("wrong inlined method"));
        }
        assertThat(new Recorded(file).total(Event.CPU, "Warm$Hot.work")).isGreaterThan(30e6);
    }

    @Test
    void theSamplesFromBeforeTheProbesAreKeptApart() throws Exception {
        Path file = folder.resolve("run.sonde");
        try (Child host = start(25);
                Target target = attach(host);
                Recorder recorder = new Recorder(file, options(), Supervision.NONE);
                AgentSession session = recorder.attach(target.endpoint())) {
            session.weave(state -> {}, () -> false);
            recorder.record(session, () -> true);
            recorder.finish();
        }
        Outcome early = Sonde.run(List.of("top", "--early", file.toString())).expectExit(0);
        assertThat(early.stdout()).contains("Warm$Hot.work");
        assertThat(early.stdout() + early.stderr()).contains("wrong inlined method");
        assertThat(new Recorded(file).info.warnings()).isEmpty();
    }

    /** JDK 17 and 21 hand a transformer a damaged file for it. */
    @ParameterizedTest
    @OnJdks({17, 21})
    void aRecordWithInvisibleAnnotationsGetsItsProbesAndKeepsTheOthers(int jdk) throws Exception {
        try (Child host = start(jdk)) {
            try (Target target = attach(host);
                    AgentSession session = AgentSession.start(
                            target.endpoint(), plan().setCountCalls(true).build())) {
                session.weave(state -> {}, () -> false);
                host.type("\n");
                host.awaitStderr(Pattern.compile("2 lines lines"));

                assertThat(session.collect().report().getUseCasesList().stream()
                                .flatMap(useCase -> useCase.getMethodsList().stream())
                                .map(id -> session.code().method(id).name()))
                        .contains("cents");
                assertThat(session.skipped()).isEmpty();
            }
            assertThat(redefinedOfProgram()).filteredOn("$Order"::equals).hasSize(2);
            host.type("\n");
            host.awaitStderr(Pattern.compile("(?s)2 lines lines.*2 lines lines"));
        }
    }
}
