package dev.sonde.examples;

import dev.sonde.common.TargetException;
import dev.sonde.common.io.OwnFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A folder of published jars. The user's own Maven fetches them, so its mirrors, proxies and credentials apply. */
public final class MavenJars {
    private static final String COPY_GOAL = "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:copy";
    private static final Duration LIMIT = Duration.ofMinutes(10);

    /** The Maven coordinates of one jar. The classifier is empty for the main one. */
    public record Artifact(String group, String name, String version, String classifier) {
        public Artifact(String group, String name, String version) {
            this(group, name, version, "");
        }

        String fileName() {
            return name + "-" + version + (classifier.isEmpty() ? "" : "-" + classifier) + ".jar";
        }

        @Override
        public String toString() {
            return group + ":" + name + ":" + version + (classifier.isEmpty() ? "" : ":jar:" + classifier);
        }
    }

    private final Path folder;
    private final String maven;

    public MavenJars(Path folder) {
        this(folder, "mvn");
    }

    MavenJars(Path folder, String maven) {
        this.folder = folder;
        this.maven = maven;
    }

    /**
     * Returns the jar, and fetches it first unless the folder has it.
     *
     * @throws TargetException if Maven is missing or cannot supply the jar
     */
    public Path fetch(Artifact artifact) throws IOException, InterruptedException {
        Path jar = folder.resolve(artifact.fileName());
        if (Files.isRegularFile(jar)) {
            return jar;
        }
        // The jar gets its final name only when whole. An empty working folder also keeps Maven from reading a pom.xml.
        // Another process may be fetching the same jar.
        Path staging = Files.createTempDirectory(Files.createDirectories(folder), artifact.fileName() + ".part");
        Path log = staging.resolve("maven.log");
        try {
            if (!succeeds(startCopy(artifact, staging, log))) {
                OwnFiles own = new OwnFiles(folder, List.of(), warning -> {});
                Path kept = own.write(own.choose("maven.log"), out -> Files.copy(log, out));
                throw new TargetException("Maven could not fetch " + artifact + "; its output is in " + kept
                        + ". Check the network and the mirrors in Maven's settings.xml, then run this again.");
            }
            return Files.move(staging.resolve(artifact.fileName()), jar, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            try (Stream<Path> left = Files.walk(staging)) {
                left.sorted(Comparator.reverseOrder())
                        .forEach(path -> path.toFile().delete());
            }
        }
    }

    private Process startCopy(Artifact artifact, Path staging, Path log) {
        try {
            return new ProcessBuilder(
                            maven,
                            "--batch-mode",
                            COPY_GOAL,
                            "-Dartifact=" + artifact,
                            "-Dmdep.overWriteReleases=true",
                            "-DoutputDirectory=" + staging.toAbsolutePath())
                    .directory(staging.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
        } catch (IOException e) {
            throw new TargetException(
                    "Cannot run " + maven + " to fetch " + artifact + ". Install Maven and put it on the PATH.", e);
        }
    }

    private static boolean succeeds(Process process) throws InterruptedException {
        try {
            return process.waitFor(LIMIT.toSeconds(), TimeUnit.SECONDS) && process.exitValue() == 0;
        } finally {
            process.destroyForcibly();
        }
    }
}
