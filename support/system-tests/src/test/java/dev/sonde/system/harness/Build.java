package dev.sonde.system.harness;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where the build puts things. Tests run in the folder of the system-tests module. */
public final class Build {
    static final Path MODULE = Path.of("").toAbsolutePath();
    static final Path TARGET = MODULE.resolve("target");

    public static final Path ROOT = MODULE.getParent().getParent();
    public static final Path AGENT_JAR = ROOT.resolve("agent/target/sonde-agent.jar");
    static final Path TOOL_JAR = ROOT.resolve("cli/target/sonde/lib/sonde-cli.jar");

    /** Whether this is the run of {@code ./check} without {@code --all}, which has only the tests marked {@link Quick}. */
    public static final boolean QUICK = System.getProperty("sonde.quick") != null;

    private Build() {}

    /** The archive that users install. */
    public static Path archive() throws IOException {
        try (DirectoryStream<Path> archives = Files.newDirectoryStream(ROOT.resolve("dist/target"), "sonde-*.tar.gz")) {
            return archives.iterator().next();
        }
    }
}
