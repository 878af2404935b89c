package dev.sonde.record.doctor;

import dev.sonde.profile.metric.Measures;
import dev.sonde.record.agent.AgentSession;
import dev.sonde.record.target.AgentJar;
import dev.sonde.record.target.AgentSetup;
import dev.sonde.record.target.Launch;
import dev.sonde.record.target.LaunchOptions;
import dev.sonde.record.target.Target;
import dev.sonde.wire.Wire;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/** Starts an idle JVM with the agent and a plan, to see what really loads. */
public final class TrialJvm {
    private static final Duration START = Duration.ofSeconds(30);

    private TrialJvm() {}

    /** The metrics that this machine and this JDK do not offer, with the causes. */
    public static Map<String, String> unavailableMetrics() throws IOException {
        Measures all = Measures.of(List.of("all"), Measures.DEFAULT_TICK);
        Wire.Plan plan =
                all.plan().setCpuIntervalNanos(Duration.ofMillis(10).toNanos()).build();
        return run(
                plan,
                Path.of(System.getProperty("java.io.tmpdir")),
                (jvm, session) -> all.unavailable(session.started()));
    }

    static <T> T run(Wire.Plan plan, Path tmp, BiFunction<Target, AgentSession, T> look) throws IOException {
        List<String> command = List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                IdleProgram.class.getName());
        Path log = Files.createTempFile(tmp, "sonde-doctor", ".log");
        try (Target jvm = Launch.program(
                        new LaunchOptions(command, log, AgentSetup.of(AgentJar.locate())), START, () -> false);
                AgentSession session = AgentSession.start(jvm.endpoint(), plan)) {
            session.collect();
            return look.apply(jvm, session);
        } finally {
            Files.deleteIfExists(log);
        }
    }

    /** The program in which the agent is tried. It ends with its input, and so with Sonde at the latest. */
    static final class IdleProgram {

        public static void main(String[] args) throws IOException {
            System.in.transferTo(OutputStream.nullOutputStream());
        }
    }
}
