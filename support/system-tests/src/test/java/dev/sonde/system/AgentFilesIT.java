package dev.sonde.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.examples.Loopback;
import dev.sonde.system.harness.Build;
import dev.sonde.system.harness.Child;
import dev.sonde.system.harness.Jdks;
import dev.sonde.system.harness.Outcome;
import dev.sonde.system.harness.SmallDisks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the agent leaves on disks, and what it says when it cannot start. */
class AgentFilesIT {
    @TempDir
    Path folder;

    private List<String> command(int port, Path file, String... flags) throws IOException {
        return StrainedHost.command(
                17,
                port,
                folder,
                Stream.concat(Stream.of(flags), Stream.of("-javaagent:" + Build.AGENT_JAR + "=file=" + file))
                        .toList());
    }

    private void serveOnce(String path, Path file) throws Exception {
        int port = Loopback.freePort();
        try (Child server = Child.serve(command(port, file), port);
                StrainedHost host = new StrainedHost(port)) {
            host.get(path);
            host.get("/exit");
            server.finish().expectExit(0);
        }
    }

    private List<String> names() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString()).toList();
        }
    }

    @Test
    void aRestartKeepsTheEarlierRecordingAndAKillLeavesNothingElse() throws Exception {
        Path file = folder.resolve("run.sonde");
        int port = Loopback.freePort();
        try (Child killed = Child.serve(command(port, file), port);
                StrainedHost host = new StrainedHost(port)) {
            for (int i = 0; i < 120 && Files.size(file) < 2000; i++) {
                host.keepBusy("/before", Duration.ofMillis(500));
            }
            host.keepBusy("/before", Duration.ofMillis(2500));
            assertThat(killed.isAlive()).isTrue();
        }
        assertThat(names()).containsExactly("run.sonde");

        serveOnce("/after", file);

        assertThat(names()).containsExactlyInAnyOrder("run.sonde", "run.1.sonde");
        assertThat(new Recorded(folder.resolve("run.1.sonde")).latencies).containsOnlyKeys("GET /before");
        assertThat(new Recorded(file).latencies).containsKey("GET /after").doesNotContainKey("GET /before");
    }

    @Test
    void theNextAgentRemovesTheFolderOfAKilledOneAndNotOfALivingOne() throws Exception {
        int port = Loopback.freePort();
        // Only Flight Recorder needs a folder for longer than a moment.
        List<String> standingIn = new SmallDisks()
                .mount(Path.of("/dev/shm"), 1)
                .around(command(port, folder.resolve("first.sonde"), "-Done.profiler.libraryPath=/nowhere.so"));
        try (Child living = Child.serve(standingIn, port)) {
            serveOnce("/after", folder.resolve("second.sonde"));
            assertThat(names()).filteredOn(name -> name.startsWith(".sonde")).hasSize(1);
            assertThat(living.isAlive()).isTrue();
        }

        serveOnce("/after", folder.resolve("third.sonde"));

        assertThat(names()).containsExactlyInAnyOrder("first.sonde", "second.sonde", "third.sonde");
    }

    @Test
    void aRecordingEndsBeforeItsDiskIsFull() throws Exception {
        int port = Loopback.freePort();
        try (Child server = Child.serve(
                        new SmallDisks().mount(folder, 32).around(command(port, folder.resolve("run.sonde"))), port);
                StrainedHost host = new StrainedHost(port)) {
            for (int megabytes = 0; megabytes < 29; megabytes++) {
                assertThat(host.get("/grow")).isEqualTo("ok");
            }

            server.awaitStderr(Pattern.compile("has ended early: the disk of .* is nearly full"));

            assertThat(host.get("/grow")).isEqualTo("ok");
        }
    }

    @Test
    void aRuntimeImageWithoutAModuleIsToldWhichOneItLacks() throws Exception {
        Path image = folder.resolve("image");
        String jlink = Jdks.java().resolveSibling("jlink").toString();
        try (Child linking = Child.start(List.of(jlink, "--add-modules", "java.instrument", "--output", "" + image))) {
            linking.finish().expectExit(0);
        }

        try (Child java = Child.start(
                List.of(image.resolve("bin/java").toString(), "-javaagent:" + Build.AGENT_JAR, "-version"))) {
            Outcome outcome = java.finish().expectExit(0);

            assertThat(outcome.stderr())
                    .contains("lacks the module java.logging; give jlink --add-modules")
                    .doesNotContain("Exception");
        }
    }
}
