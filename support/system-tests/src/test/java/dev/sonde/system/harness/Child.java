package dev.sonde.system.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.examples.Loopback;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;

/** A process that a test started. It runs in a new folder under {@code target/runs}, which also keeps its output. */
public final class Child implements AutoCloseable {
    private static final Duration LIMIT = Duration.ofMinutes(3);

    private final Process process;
    private final Path folder;

    private Child(Process process, Path folder) {
        this.process = process;
        this.folder = folder;
    }

    public static Child start(List<String> command) throws IOException {
        Path folder = Files.createTempDirectory(Files.createDirectories(Build.TARGET.resolve("runs")), "run");
        Files.write(folder.resolve("command"), command);
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectOutput(folder.resolve("stdout").toFile())
                .redirectError(folder.resolve("stderr").toFile())
                .start();
        return new Child(process, folder);
    }

    /** Starts a server by itself and returns when its port accepts connections. */
    public static Child serve(List<String> command, int port) throws IOException, InterruptedException {
        Child server = start(command);
        server.awaitPort(port);
        return server;
    }

    /** Returns when the port accepts connections, and ends the process if it never does. */
    public void awaitPort(int port) throws InterruptedException {
        try {
            await("listen on " + Loopback.origin(port), () -> listens(port));
        } catch (AssertionError | InterruptedException e) {
            close();
            throw e;
        }
    }

    public static boolean listens(int port) {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return socket.isConnected();
        } catch (IOException e) {
            return false;
        }
    }

    public long pid() {
        return process.pid();
    }

    public boolean isAlive() {
        return process.isAlive();
    }

    public List<ProcessHandle> descendants() {
        return process.descendants().toList();
    }

    public void awaitStderr(Pattern pattern) throws InterruptedException {
        await("print " + pattern, () -> pattern.matcher(read("stderr")).find());
    }

    public String stdout() {
        return read("stdout");
    }

    public String stderr() {
        return read("stderr");
    }

    public void type(String text) throws IOException {
        process.getOutputStream().write(text.getBytes(UTF_8));
        process.getOutputStream().flush();
    }

    /** Sends SIGINT to this process alone. */
    public void interrupt() throws IOException, InterruptedException {
        Process kill = new ProcessBuilder("sh", "-c", "kill -INT " + pid()).start();
        assertThat(kill.waitFor()).as("exit code of kill").isZero();
    }

    /** Waits for the process to end. */
    public Outcome finish() throws InterruptedException {
        if (!process.waitFor(LIMIT.toSeconds(), TimeUnit.SECONDS)) {
            throw failure("end");
        }
        return new Outcome(process.exitValue(), read("stdout"), read("stderr"), folder);
    }

    @Override
    public void close() {
        List<ProcessHandle> descendants = descendants();
        process.destroyForcibly();
        descendants.forEach(ProcessHandle::destroyForcibly);
        process.onExit().join();
    }

    private void await(String what, BooleanSupplier condition) throws InterruptedException {
        long end = System.nanoTime() + LIMIT.toNanos();
        while (!condition.getAsBoolean()) {
            boolean ended = process.waitFor(20, TimeUnit.MILLISECONDS);
            if ((ended || System.nanoTime() - end > 0) && !condition.getAsBoolean()) {
                throw failure(what);
            }
        }
    }

    private AssertionError failure(String what) {
        return new AssertionError("The process in " + folder + " did not " + what + ":\n" + read("stderr"));
    }

    private String read(String name) {
        try {
            // Not readString, which throws on a character that is still half written.
            return new String(Files.readAllBytes(folder.resolve(name)), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
