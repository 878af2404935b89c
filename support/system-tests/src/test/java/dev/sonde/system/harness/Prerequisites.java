package dev.sonde.system.harness;

import dev.sonde.common.TargetException;
import dev.sonde.examples.MavenJars;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Assumptions;

/** What a test needs from outside. Its absence skips the test, except under {@code CI=true}, where it fails. */
public final class Prerequisites {
    private static final MavenJars JARS = new MavenJars(Build.TARGET.resolve("jars"));

    private Prerequisites() {}

    public static Path jar(MavenJars.Artifact artifact) throws IOException, InterruptedException {
        try {
            return JARS.fetch(artifact);
        } catch (TargetException e) {
            return missing(e.getMessage());
        }
    }

    public static Path missing(String message) {
        return "true".equals(System.getenv("CI")) ? Assertions.fail(message) : Assumptions.abort(message);
    }
}
