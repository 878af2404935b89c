package dev.sonde.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sonde.benchmarks.measure.Checkout;
import dev.sonde.benchmarks.measure.OrdinaryUser;
import dev.sonde.profile.Event;
import dev.sonde.profile.Sample;
import dev.sonde.system.harness.Build;
import dev.sonde.system.harness.Child;
import dev.sonde.system.harness.Jdks;
import dev.sonde.system.harness.RunningCollector;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import subjects.fleet.Early;
import subjects.recorded.Burner;
import subjects.recorded.Burst;

/** Programs that use a known CPU time, run by an ordinary user, to whom most kernels deny perf events. */
class WeightsIT {
    @TempDir
    Path folder;

    private void burn(String agentOptions, int depth, String... flags) throws Exception {
        run(Burner.class, agentOptions, String.valueOf(depth), flags);
    }

    /** Returns what the program printed. */
    private String run(Class<?> main, String agentOptions, String argument, String... flags) throws Exception {
        String classFile = main.getName().replace('.', '/') + ".class";
        Files.createDirectories(folder.resolve(classFile).getParent());
        Files.copy(Checkout.home(main).resolve(classFile), folder.resolve(classFile));
        Files.copy(Build.AGENT_JAR, folder.resolve("agent.jar"));
        OrdinaryUser.give(folder);
        List<String> command = OrdinaryUser.in(folder);
        command.addAll(List.of(Jdks.java().toString(), "-javaagent:agent.jar=" + agentOptions));
        command.addAll(Jdks.BRIEF);
        command.addAll(List.of(flags));
        command.addAll(List.of("-cp", ".", main.getName(), argument));
        try (Child host = Child.start(command)) {
            return host.finish().expectExit(0).stdout().strip();
        }
    }

    /** Checks a fleet's CPU time of the use case against what the program printed. */
    private void assertAFleetReads(Class<?> main, String method, String options) throws Exception {
        String useCase = main.getName() + "." + method;
        try (RunningCollector collector = RunningCollector.start(folder.resolve("data"))) {
            String agentOptions = "server=" + collector.url() + ",app=a,release=1,include=none,useCase=" + useCase;
            double printed = Double.parseDouble(run(main, agentOptions + options, ""));
            JsonNode top = collector.get("/api/top?app=a&useCase=" + useCase);

            assertThat(top.path("total").asDouble()).isCloseTo(printed, withinPercentage(15));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"10ms", "1ms"})
    void aRecordingHasTheCpuTimeOfShortBursts(String interval) throws Exception {
        String useCase = Burst.class.getName() + ".bursts";
        String printed = run(Burst.class, "file=run.sonde,interval=" + interval + ",useCase=" + useCase, "");

        assertThat(new Recorded(folder.resolve("run.sonde"))
                        .samples.stream()
                                .filter(sample -> sample.event().equals(Event.CPU)
                                        && sample.useCase().equals(useCase))
                                .mapToDouble(Sample::value)
                                .sum())
                .isCloseTo(Double.parseDouble(printed), withinPercentage(15));
    }

    @Test
    void aFleetHasTheCpuTimeOfShortBursts() throws Exception {
        assertAFleetReads(Burst.class, "bursts", "");
    }

    @Test
    void aFleetHasTheCpuTimeOfAnInstancesFirstMoments() throws Exception {
        assertAFleetReads(Early.class, "work", ",interval=1ms");
    }

    @Test
    void aRecordingAtAShortIntervalHasTheCpuTime() throws Exception {
        burn("file=run.sonde,interval=1ms", 80);
        Recorded run = new Recorded(folder.resolve("run.sonde"));

        assertThat(run.total(Event.CPU, "Burner.steady")).isCloseTo(Burner.NANOS, withinPercentage(15));
    }

    @Test
    void soHasAFleet(@TempDir Path data) throws Exception {
        try (RunningCollector collector = RunningCollector.start(data)) {
            burn("server=" + collector.url() + ",app=burner,release=1,include=none,interval=1ms", 2100);
            JsonNode top = collector.get("/api/top?app=burner&sort=inclusive");

            assertThat(top.path("methods"))
                    .filteredOn(method -> method.path("method").asText().equals("[truncated]"))
                    .singleElement()
                    .satisfies(cut ->
                            assertThat(cut.path("inclusive").asDouble()).isCloseTo(Burner.NANOS, withinPercentage(15)));
        }
    }

    @Test
    void flightRecorderKeepsTheCallersOfADeepStack() throws Exception {
        burn("file=run.sonde", 200, "-Xmx256m", "-Done.profiler.libraryPath=/nowhere.so");
        Recorded run = new Recorded(folder.resolve("run.sonde"));

        assertThat(run.in(Event.CPU, "Burner.descend")).isNotEmpty().isSubsetOf(run.in(Event.CPU, "Burner.main"));
        assertThat(run.in(Event.CPU, "Burner.steady"))
                .anyMatch(sample -> sample.stack().frames().size() > 200);
        assertThat(run.info.warnings()).anyMatch(warning -> warning.contains("running or waiting for a processor"));
    }
}
