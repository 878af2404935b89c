package dev.sonde.profile.jfr;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs a class of the tests in a JVM of its own. */
final class ChildJvm {
    static final String THIS_JDK = System.getProperty("java.home");

    private ChildJvm() {}

    /** Returns what it printed. */
    static String run(String jdk, Path folder, String... arguments) throws IOException, InterruptedException {
        List<String> command =
                new ArrayList<>(List.of(jdk + "/bin/java", "-cp", System.getProperty("java.class.path")));
        command.addAll(List.of(arguments));
        Path log = folder.resolve("output");
        Process child = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertThat(child.waitFor(2, TimeUnit.MINUTES)).isTrue();
            assertThat(child.exitValue()).as(Files.readString(log)).isZero();
            return Files.readString(log);
        } finally {
            child.destroyForcibly();
        }
    }
}
