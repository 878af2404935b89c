package dev.sonde.system.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/** Builds the Maven project in {@code src/test/stacks}, in a copy under {@code target} that serves until a source changes. */
public final class StackApps {
    private static final Path SOURCES = Build.MODULE.resolve("src/test/stacks");
    private static final Duration LIMIT = Duration.ofMinutes(10);

    private StackApps() {}

    /** The arguments of {@code java} that give it a module's class path, or for Quarkus its jar. */
    public static List<String> launchArguments(String module) throws IOException, InterruptedException {
        Path target = built().resolve(module).resolve("target");
        Path quarkusJar = target.resolve("quarkus-app/quarkus-run.jar");
        return Files.exists(quarkusJar)
                ? List.of("-jar", quarkusJar.toString())
                : List.of(
                        "-cp", SubjectClasses.join(List.of(target.resolve("classes"), target.resolve("dependency/*"))));
    }

    private static synchronized Path built() throws IOException, InterruptedException {
        List<Path> files;
        try (Stream<Path> all = Files.walk(SOURCES)) {
            files = all.filter(Files::isRegularFile).sorted().toList();
        }
        CRC32 checksum = new CRC32();
        for (Path file : files) {
            checksum.update(Files.readAllBytes(file));
        }
        Path copy = Build.TARGET.resolve("stacks").resolve(Long.toHexString(checksum.getValue()));
        Path done = copy.resolve("built");
        if (!Files.exists(done)) {
            for (Path file : files) {
                Path to = copy.resolve(SOURCES.relativize(file));
                Files.createDirectories(to.getParent());
                Files.copy(file, to, StandardCopyOption.REPLACE_EXISTING);
            }
            build(copy.resolve("pom.xml"));
            Files.createFile(done);
        }
        return copy;
    }

    private static void build(Path pom) throws IOException, InterruptedException {
        // The threads are for downloads, which take most of a first build.
        try (Child maven = Child.start(List.of("mvn", "-B", "-q", "-T", "4", "-f", pom.toString(), "package"))) {
            assertThat(maven.awaitExit(LIMIT))
                    .as("Maven's exit code%n%s%n%s", maven.stdout(), maven.stderr())
                    .isZero();
        }
    }
}
