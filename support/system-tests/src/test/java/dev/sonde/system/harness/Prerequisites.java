package dev.sonde.system.harness;

import dev.sonde.common.TargetException;
import dev.sonde.examples.MavenJars;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Assumptions;

/** What a test needs from outside. Its absence skips the test with a message. Under {@code CI=true} it fails the test,
 * and so it does in a quick run, whose tests may need nothing. */
public final class Prerequisites {
    private static final MavenJars JARS = new MavenJars(Build.TARGET.resolve("jars"));

    private Prerequisites() {}

    public static Path jar(MavenJars.Artifact artifact) throws IOException, InterruptedException {
        if (Build.QUICK) {
            return missing("A quick test may not fetch " + artifact + ".");
        }
        try {
            return JARS.fetch(artifact);
        } catch (TargetException e) {
            return missing(e.getMessage());
        }
    }

    public static Path missing(String message) {
        if (Build.QUICK || "true".equals(System.getenv("CI"))) {
            return Assertions.fail(message);
        }
        System.err.println("A test is skipped: " + message);
        return Assumptions.abort(message);
    }
}
