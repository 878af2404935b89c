package dev.sonde.benchmarks.measure;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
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

    public Path agentJar() {
        return sondeJar().resolveSibling("sonde-agent.jar");
    }

    /** The command that runs Sonde with these arguments; a list among them stands for its items. */
    public List<String> sonde(Object... arguments) {
        // The same JVM flags as in scripts/launch.sh.
        List<String> command = List.of("record", "diagnose", "fleet").contains(arguments[0].toString())
                ? java("-XX:TieredStopAtLevel=1", "-jar", sondeJar())
                : java("-jar", sondeJar());
        Path classes = root.resolve("cli/target/sonde/classes.jsa");
        if (Files.exists(classes)) {
            command.addAll(1, List.of("-XX:SharedArchiveFile=" + classes, "-Xlog:cds*=off"));
        }
        for (Object argument : arguments) {
            (argument instanceof List<?> items ? items : List.of(argument))
                    .forEach(item -> command.add(item.toString()));
        }
        return command;
    }

    /** Runs a command of Sonde's with {@code --json}, and returns what it printed. */
    public JsonNode json(Path log, String name, Object... arguments) throws IOException, InterruptedException {
        Timing.of(sonde(name, "--json", List.of(arguments)), log);
        String text = Files.readString(log);
        return new ObjectMapper().readTree(text.substring(text.indexOf("{\n")));
    }

    /** The jar or folder that a class comes from. */
    public static Path home(Class<?> type) {
        return Path.of(java.net.URI.create(
                type.getProtectionDomain().getCodeSource().getLocation().toString()));
    }

    /** Where a benchmark keeps what it can use again. */
    public Path cache(String benchmark) throws IOException {
        return Files.createDirectories(root.resolve("support/benchmarks/target").resolve(benchmark));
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
