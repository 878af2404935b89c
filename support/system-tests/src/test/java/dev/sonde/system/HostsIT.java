package dev.sonde.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.benchmarks.fleet.Uploader;
import dev.sonde.benchmarks.measure.AsyncProfilerLibrary;
import dev.sonde.examples.Javac;
import dev.sonde.fleet.server.Collector;
import dev.sonde.system.harness.Build;
import dev.sonde.system.harness.Child;
import dev.sonde.system.harness.Jdks;
import dev.sonde.system.harness.OnJdks;
import dev.sonde.system.harness.Outcome;
import dev.sonde.system.harness.Quick;
import dev.sonde.system.harness.Sonde;
import dev.sonde.system.harness.SubjectClasses;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jacoco.core.analysis.Analyzer;
import org.jacoco.core.analysis.CoverageBuilder;
import org.jacoco.core.tools.ExecFileLoader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Programs that have tripped other agents up run as they do without Sonde, and are measured. */
class HostsIT {
    private static final String LOGGING_HOST = "subjects.hosts.OwnLogManager";

    @TempDir
    Path folder;

    private String recordingAgent(String more) {
        return "-javaagent:" + Build.AGENT_JAR + "=count=true,file=" + folder.resolve("run.sonde") + more;
    }

    private Recorded recorded() {
        return new Recorded(folder.resolve("run.sonde"));
    }

    private static List<String> java(int jdk, String main, List<Path> jars, String... flags) throws IOException {
        List<Path> classPath = new ArrayList<>(jars);
        classPath.add(SubjectClasses.compile(main, jars));
        List<String> command = new ArrayList<>(
                List.of(Jdks.java(jdk).toString(), "-XX:TieredStopAtLevel=1", "--enable-native-access=ALL-UNNAMED"));
        command.addAll(List.of(flags));
        command.addAll(List.of("-cp", SubjectClasses.join(classPath), main));
        return command;
    }

    private static Outcome run(List<String> command) throws IOException, InterruptedException {
        try (Child child = Child.start(command)) {
            return child.finish().expectExit(0);
        }
    }

    @ParameterizedTest
    @OnJdks({17, 21, 25})
    @Quick
    void onlyTheMethodNearTheLimitIsLeftAlone(int jdk) throws Exception {
        // Each increment of the field takes eight bytes, and the last statement one.
        Javac.compile(Files.writeString(folder.resolve("Shapes.java"), """
                public class Shapes extends Thread {
                    static int total;
                    Shapes(int kind) { super(kind > 1 ? "many" : kind == 0 ? new String("none") : "one"); }
                    static void huge() { %s }
                    public static void main(String[] args) {
                        Runnable proxy = (Runnable) java.lang.reflect.Proxy.newProxyInstance(Shapes.class.getClassLoader(),
                                new Class<?>[] {Runnable.class}, (self, method, arguments) -> { huge(); return null; });
                        proxy.run();
                        System.out.println(total + " " + new Shapes(0).getName() + " " + new Shapes(2).getName());
                    }
                }
                """.formatted("total++;".repeat(8191))));

        Outcome outcome = run(List.of(
                Jdks.java(jdk).toString(), "-Xverify:all", recordingAgent(""), "-cp", folder.toString(), "Shapes"));

        assertThat(outcome.stdout()).isEqualTo("8191 none many\n");
        assertThat(recorded().calls).containsEntry(" Shapes.<init>", 2L).containsEntry(" Shapes.main", 1L);
        assertThat(recorded().calls.keySet()).anyMatch(name -> name.contains("lambda$main"));
        assertThat(recorded().info.warnings())
                .anyMatch(warning -> warning.matches("1 .* such as Shapes.huge.*64 KB.*"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void otherAgentsWorkBeforeAndAfterIt(boolean first) throws Exception {
        List<Path> mockito = SubjectClasses.serverJars("mockito");
        List<Path> agents = SubjectClasses.serverJars("agents");
        Path coverage = folder.resolve("jacoco.exec");
        List<String> flags = new ArrayList<>(List.of(
                "-javaagent:" + agents.get(1) + "=includes=subjects.*,destfile=" + coverage,
                "-javaagent:"
                        + mockito.stream()
                                .filter(jar -> jar.endsWith("mockito-core.jar"))
                                .findFirst()
                                .orElseThrow(),
                "-javaagent:" + agents.get(0),
                "-Dotel.traces.exporter=console",
                "-Dotel.metrics.exporter=none",
                "-Dotel.logs.exporter=none"));
        flags.add(first ? 0 : flags.size(), recordingAgent(",include=subjects"));

        Outcome outcome = run(java(17, "subjects.Mocking", mockito, flags.toArray(String[]::new)));

        assertThat(outcome.stdout()).isEqualTo("7 100\n");
        assertThat(outcome.stderr()).containsPattern("SERVER.*url.path=/price").doesNotContain("sonde:");
        assertThat(recorded().calls).containsKey("GET /price Mocking$Price.cents");
        ExecFileLoader executed = new ExecFileLoader();
        executed.load(coverage.toFile());
        CoverageBuilder covered = new CoverageBuilder();
        new Analyzer(executed.getExecutionDataStore(), covered)
                .analyzeAll(SubjectClasses.compile("subjects.Mocking", mockito).toFile());
        assertThat(covered.getClasses())
                .hasSize(2)
                .allMatch(type -> type.getMethodCounter().getMissedCount() == 0);
    }

    @ParameterizedTest
    @ValueSource(ints = {21, 25})
    void aHundredThousandVirtualThreadsMeetOnOneCarrier(int jdk) throws Exception {
        String useCase = "subjects.hosts.Crowd.gather";

        Outcome outcome = run(java(
                jdk,
                "subjects.hosts.Crowd",
                List.of(),
                "-Xmx384m",
                "-Djdk.virtualThreadScheduler.parallelism=1",
                "-Djdk.virtualThreadScheduler.maxPoolSize=1",
                recordingAgent(",useCase=" + useCase)));

        assertThat(Long.parseLong(outcome.stdout().strip()))
                .as("bytes alive afterwards")
                .isLessThan(100_000_000);
        assertThat(recorded().calls).containsEntry(useCase + " Crowd.meet", (long) subjects.hosts.Crowd.THREADS);
    }

    @ParameterizedTest
    @ValueSource(ints = {17, 25})
    void theHostChoosesItsLogManagerAndEndsWithMain(int jdk) throws Exception {
        List<String> record = new ArrayList<>(
                List.of("record", "--out", folder.resolve("tool.sonde").toString(), "--"));
        record.addAll(java(jdk, LOGGING_HOST, List.of()));

        assertThat(Sonde.run(record).expectExit(0).stdout()).as("under record").isEqualTo("Manager\nmain\n");

        try (Collector collector = Uploader.quietCollector(folder.resolve("data"))) {
            String agent = "-javaagent:" + Build.AGENT_JAR;
            for (String way :
                    List.of(agent, recordingAgent(""), agent + "=app=a,release=1,server=" + collector.url())) {
                assertThat(run(java(jdk, LOGGING_HOST, List.of(), way)).stdout())
                        .as(way)
                        .isEqualTo("Manager\nmain\n");
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {17, 21, 25})
    void kotlinsCoroutinesRun(int jdk) throws Exception {
        Outcome outcome =
                run(java(jdk, "subjects.Coroutines", SubjectClasses.serverJars("kotlin"), recordingAgent("")));

        assertThat(outcome.stdout()).isEqualTo("[[1, 2, 3], [2, 3, 4]]\n");
        assertThat(recorded().calls).containsEntry(" DelayKt.delay", 20L);
        assertThat(recorded().info.warnings()).noneMatch(warning -> warning.contains("no probes"));
    }

    @Test
    void anotherAsyncProfilerKeepsItsSamplesAndIsNamed() throws Exception {
        Path library = AsyncProfilerLibrary.in(folder);
        Path theirs = folder.resolve("theirs.collapsed");
        List<String> record = new ArrayList<>(
                List.of("record", "--out", folder.resolve("run.sonde").toString(), "--"));
        record.addAll(java(17, LOGGING_HOST, List.of(), "-agentpath:" + library + "=start,event=wall,file=" + theirs));

        Outcome outcome = Sonde.run(record).expectExit(0);

        assertThat(outcome.stderr()).contains("this JVM has another copy of async-profiler", "Flight Recorder");
        assertThat(theirs).content().contains("OwnLogManager.main");
    }
}
