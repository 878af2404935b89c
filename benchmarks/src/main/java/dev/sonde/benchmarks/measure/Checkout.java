package dev.sonde.benchmarks.measure;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The built source tree that is being measured. */
public record Checkout(Path root) {
    /** Sonde's own jar, which spares a timed run the launcher's check for changed sources. */
    public Path sondeJar() {
        return root.resolve("cli/target/sonde/lib/sonde-cli.jar");
    }

    /** Where a benchmark keeps what it can use again. */
    public Path cache(String benchmark) throws IOException {
        return Files.createDirectories(root.resolve("benchmarks/target").resolve(benchmark));
    }

    /** A command that starts the JDK on which the benchmark itself runs. */
    public static List<String> java(Object... arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        for (Object argument : arguments) {
            command.add(argument.toString());
        }
        return command;
    }
}
