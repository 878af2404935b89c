package dev.sonde.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sonde.system.harness.Build;
import dev.sonde.system.harness.Jdks;
import dev.sonde.system.harness.Sonde;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import subjects.recorded.Reporters;

/** The stacks of a real JVM tell the use case's waits from those of background threads. */
class BackgroundWaitsIT {
    @TempDir
    Path folder;

    @Test
    void onlyTheUseCasesOwnWaitIsBlamed() throws Exception {
        String run = folder.resolve("run.sonde").toString();
        String main = Reporters.class.getName();
        Sonde.run(
                        "record",
                        "--out",
                        run,
                        "--use-case",
                        main + ".operation",
                        "--",
                        Jdks.java().toString(),
                        "-cp",
                        Build.ROOT
                                .resolve("support/system-tests/target/test-classes")
                                .toString(),
                        main,
                        folder.resolve("journal").toString())
                .expectExit(0);
        JsonNode explanation =
                Sonde.inProcess("explain", run, "--json").expectExit(0).json();

        List<List<String>> causes = explanation
                .path("phenomena")
                .valueStream()
                .limit(2)
                .sorted(Comparator.comparingDouble(
                        one -> one.path("startSeconds").asDouble()))
                .map(one -> one.path("causes").findValuesAsText("metric"))
                .toList();
        assertThat(causes).as(explanation.toString()).hasSize(2);
        assertThat(causes.get(0)).doesNotContain("vm.monitor.wait", "library.lock.wait", "library.file.sync");
        assertThat(causes.get(1))
                .startsWith("library.lock.wait")
                .doesNotContain("vm.monitor.wait", "library.file.sync");
    }
}
