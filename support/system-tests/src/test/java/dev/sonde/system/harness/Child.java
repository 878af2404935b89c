package dev.sonde.system.harness;

import dev.sonde.benchmarks.measure.ChildProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** A process that a test started. It runs in a new folder under {@code target/runs}, which also keeps its output. */
public final class Child extends ChildProcess {
    private final Path folder;

    private Child(List<String> command, Path folder) throws IOException {
        super(
                new ProcessBuilder(command)
                        .directory(folder.toFile())
                        .redirectOutput(folder.resolve("stdout").toFile()),
                folder.resolve("stderr"));
        this.folder = folder;
    }

    public static Child start(List<String> command) throws IOException {
        Path folder = Files.createTempDirectory(Files.createDirectories(Build.TARGET.resolve("runs")), "run");
        Files.write(folder.resolve("command"), command);
        return new Child(command, folder);
    }

    /** Starts a server, and returns when its port accepts connections. */
    public static Child serve(List<String> command, int port) throws IOException, InterruptedException {
        Child server = start(command);
        server.awaitPort(port);
        return server;
    }

    public void awaitStderr(Pattern pattern) throws InterruptedException {
        awaitLog(pattern);
    }

    public String stdout() {
        return read(folder.resolve("stdout"));
    }

    public String stderr() {
        return log();
    }

    /** Sends SIGINT to this process and not to its children. */
    public void interrupt() throws IOException, InterruptedException {
        signal(pid(), "INT");
    }

    /** Waits for the process to end. */
    public Outcome finish() throws InterruptedException {
        return new Outcome(awaitExit(), stdout(), stderr(), folder);
    }
}
