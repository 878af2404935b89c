package dev.sonde.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sonde.benchmarks.measure.Checkout;
import dev.sonde.profile.Event;
import dev.sonde.system.harness.Build;
import dev.sonde.system.harness.Child;
import dev.sonde.system.harness.Jdks;
import dev.sonde.system.harness.OrdinaryUser;
import dev.sonde.system.harness.RunningCollector;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import subjects.recorded.Burner;

/** A program that uses a known CPU time, run by an ordinary user, to whom most kernels deny perf events. */
class WeightsIT {
    @TempDir
    Path folder;

    private void burn(String agentOptions, int depth, String... flags) throws Exception {
        String classFile = Burner.class.getName().replace('.', '/') + ".class";
        Files.createDirectories(folder.resolve(classFile).getParent());
        Files.copy(Checkout.home(Burner.class).resolve(classFile), folder.resolve(classFile));
        Files.copy(Build.AGENT_JAR, folder.resolve("agent.jar"));
        OrdinaryUser.give(folder);
        List<String> command = OrdinaryUser.in(folder);
        command.addAll(List.of(Jdks.java().toString(), "-javaagent:agent.jar=" + agentOptions));
        command.addAll(Jdks.BRIEF);
        command.addAll(List.of(flags));
        command.addAll(List.of("-cp", ".", Burner.class.getName(), String.valueOf(depth)));
        try (Child host = Child.start(command)) {
            host.finish().expectExit(0);
        }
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
