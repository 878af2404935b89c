package dev.sonde.system.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds installed JDKs: in {@code SONDE_JDK17} and its like, else the running one, else in /usr/lib/jvm. */
public final class Jdks {
    /** Flags for a short-lived JVM, in which the optimising compiler would keep a processor busy for longer than the test lasts. */
    public static final List<String> BRIEF = List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");

    private static final Path RUNNING = Path.of(System.getProperty("java.home"));
    private static final Path INSTALLED = Path.of("/usr/lib/jvm");

    private Jdks() {}

    /** The launcher of the JDK that runs the tests. */
    public static Path java() {
        return RUNNING.resolve("bin/java");
    }

    /** This version, or in a quick run that of the running JDK. */
    public static int unlessQuick(int version) {
        return Build.QUICK ? Runtime.version().feature() : version;
    }

    /** The launcher of a JDK with this feature version, such as 17 or 25. */
    public static Path java(int version) throws IOException {
        if (Build.QUICK) {
            assertThat(version)
                    .as("the JDK that a quick test asks for")
                    .isEqualTo(Runtime.version().feature());
            return java();
        }
        String variable = "SONDE_JDK" + version;
        for (Path home : candidates(System.getenv(variable))) {
            if (hasVersion(home, version)) {
                return home.resolve("bin/java");
            }
        }
        return Prerequisites.missing("No JDK " + version + " was found. Set " + variable + " to the home of one.");
    }

    private static List<Path> candidates(String chosen) throws IOException {
        if (chosen != null && !chosen.isEmpty()) {
            return List.of(Path.of(chosen));
        }
        List<Path> homes = new ArrayList<>(List.of(RUNNING));
        if (Files.isDirectory(INSTALLED)) {
            try (Stream<Path> installed = Files.list(INSTALLED)) {
                homes.addAll(installed.sorted().toList());
            }
        }
        return homes;
    }

    private static boolean hasVersion(Path home, int version) throws IOException {
        Path release = home.resolve("release");
        return Files.isRegularFile(release)
                && Pattern.compile("JAVA_VERSION=\"" + version + "\\b")
                        .matcher(Files.readString(release))
                        .find();
    }
}
