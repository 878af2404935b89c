package dev.sonde.system.harness;

import dev.sonde.benchmarks.measure.PostgresProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** An empty PostgreSQL on loopback, as a prerequisite of a test. */
public final class Postgres extends PostgresProcess {
    public Postgres() throws IOException, InterruptedException {
        super(programs(), Files.createTempDirectory(Files.createDirectories(Build.TARGET.resolve("runs")), "postgres"));
    }

    private static Path programs() {
        String variable = System.getenv("SONDE_POSTGRES");
        return variable == null
                ? Prerequisites.missing("No PostgreSQL was found. Run ./check --all, or set SONDE_POSTGRES.")
                : Path.of(variable);
    }
}
