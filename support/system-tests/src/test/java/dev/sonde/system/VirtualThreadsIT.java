package dev.sonde.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.sonde.benchmarks.measure.Checkout;
import dev.sonde.profile.Event;
import dev.sonde.profile.Sample;
import dev.sonde.system.harness.Build;
import dev.sonde.system.harness.Child;
import dev.sonde.system.harness.Jdks;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import subjects.recorded.Parker;

/** The same work reads the same on virtual threads as on platform ones, inside a use case and outside. */
class VirtualThreadsIT {
    private static final String PLATFORM = "Thread.run";
    private static final String VIRTUAL = "VirtualThread.run";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"21,''", "21,subjects.recorded.Parker.work", "25,''", "25,subjects.recorded.Parker.work"})
    void callersAndLockWaitsSurviveAPark(int jdk, String useCase) throws Exception {
        Path file = folder.resolve("run.sonde");
        List<String> waited;
        try (Child host = Child.start(List.of(
                Jdks.java(jdk).toString(),
                "-Xverify:all",
                // On JDK 21, a thread keeps its carrier at a monitor, so a single carrier would never wait there.
                "-Djdk.virtualThreadScheduler.parallelism=4",
                "-javaagent:" + Build.AGENT_JAR + "=interval=4ms,file=" + file
                        + (useCase.isEmpty() ? "" : ",useCase=" + useCase),
                "-cp",
                Checkout.home(Parker.class).toString(),
                Parker.class.getName()))) {
            waited = host.finish().expectExit(0).stdout().lines().toList();
        }
        Recorded run = new Recorded(file);

        for (String root : List.of(PLATFORM, VIRTUAL)) {
            String[] nanos = waited.get(root.equals(PLATFORM) ? 0 : 1).split(" ", -1);
            assertThat(total(run, Event.LOCK, useCase, root, "Parker.viaLock"))
                    .as("waits for the lock under " + root)
                    .isCloseTo(Double.parseDouble(nanos[0]), withinPercentage(15));
            assertThat(total(run, Event.LOCK, useCase, root, "Parker.viaMonitor"))
                    .as("waits for the monitor under " + root)
                    .isCloseTo(Double.parseDouble(nanos[1]), withinPercentage(15));
            assertThat(total(run, Event.CPU, useCase, root, "Parker.dear")
                            / total(run, Event.CPU, useCase, root, "Parker.compute"))
                    .as("the share of the dear caller under " + root)
                    .isCloseTo(0.8, withinPercentage(15));
        }
        // The machine's speed may change between the two halves, so each is held to the time of its own leaf.
        double whole = total(run, Event.CPU, useCase, VIRTUAL, "Parker.burn");
        double cut =
                run.total(Event.CPU, "Parker.burn") - whole - total(run, Event.CPU, useCase, PLATFORM, "Parker.burn");
        assertThat(cut).as("time without its callers").isLessThan(0.05 * whole);
        assertThat(run.info.warnings()).noneMatch(warning -> warning.matches(".*(virtual thread|hooks failed).*"));
    }

    private static double total(Recorded run, Event event, String useCase, String root, String method) {
        return run.in(event, method).stream()
                .filter(sample -> sample.useCase().equals(useCase))
                .filter(sample -> sample.stack().frames().stream()
                        .anyMatch(frame -> frame.method().shortName().equals(root)))
                .mapToDouble(Sample::value)
                .sum();
    }
}
