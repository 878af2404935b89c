package dev.sonde.record.target;

import dev.sonde.common.InputException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Finds the agent's jar. */
public final class AgentJar {
    private AgentJar() {}

    /** The absolute path that the system property {@code sonde.agent} names, or else the jar beside the tool's own. */
    public static Path locate() {
        String named = System.getProperty("sonde.agent");
        Path jar = (named != null ? Path.of(named) : ownJar().resolveSibling("sonde-agent.jar"))
                .toAbsolutePath()
                .normalize();
        if (!Files.isRegularFile(jar)) {
            throw new InputException("Sonde's agent is not at " + jar
                    + ". Build it with 'mvn package', or name it in the system property sonde.agent.");
        }
        return jar;
    }

    private static Path ownJar() {
        try {
            return Path.of(AgentJar.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }
}
