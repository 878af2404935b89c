package dev.sonde.examples;

import dev.sonde.common.TargetException;
import dev.sonde.common.io.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** One release of a small program with two use cases of equal cost, one common and one rare. */
public record Bookshop(String name, Path classes) {
    private static final String NEW_LINE = "//new";
    private static final double BROWSING = 0.8;

    /** In the slower one each use case has one more loop, of the same length in both. */
    public static Bookshop build(Path folder, String name, boolean slower) throws IOException {
        List<String> lines = Resources.text(Bookshop.class, "bookshop.txt")
                .lines()
                .filter(line -> slower || !line.startsWith(NEW_LINE))
                .map(line -> line.replace(NEW_LINE, " ".repeat(NEW_LINE.length())))
                .toList();
        Path classes = folder.resolve(name).toAbsolutePath();
        Javac.compile(
                Files.write(Files.createDirectories(classes.resolve("bookshop")).resolve("Bookshop.java"), lines));
        return new Bookshop(name, classes);
    }

    /** Takes the whole {@code -javaagent} flag, and adds the use cases to it. */
    public List<String> command(String agent, Duration length) {
        return List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx128m",
                "-XX:+UnlockDiagnosticVMOptions",
                "-XX:+DebugNonSafepoints",
                agent + ",useCase=bookshop.Bookshop.browse,useCase=bookshop.Bookshop.checkout",
                "-cp",
                classes.toString(),
                "bookshop.Bookshop",
                Long.toString(length.toSeconds()),
                Double.toString(BROWSING));
    }

    /** Runs the commands side by side, with their output in the folder. */
    public static void runAll(List<List<String>> commands, Duration limit, Path folder)
            throws IOException, InterruptedException {
        Path log = folder.resolve("instances.log");
        List<Process> processes = new ArrayList<>();
        try {
            for (List<String> command : commands) {
                processes.add(new ProcessBuilder(command)
                        .redirectErrorStream(true)
                        .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))
                        .start());
            }
            for (Process process : processes) {
                if (!process.waitFor(limit.toSeconds(), TimeUnit.SECONDS) || process.exitValue() != 0) {
                    throw new TargetException("An instance failed or did not end. Its output is in " + log + ".");
                }
            }
        } finally {
            processes.forEach(Process::destroyForcibly);
        }
    }
}
