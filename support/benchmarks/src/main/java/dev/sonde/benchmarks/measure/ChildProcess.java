package dev.sonde.benchmarks.measure;

import static java.nio.charset.StandardCharsets.UTF_8;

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
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * A process that a benchmark or a test started, with its output in a log. Every wait has a limit. A wait that fails kills
 * the process, and throws an {@link IllegalStateException} that holds the end of the log.
 */
public class ChildProcess implements AutoCloseable {
    private static final Duration WAIT_LIMIT = Duration.ofMinutes(3);
    private static final int SHOWN_CHARACTERS = 4000;

    /** Short, because the wait for a port also measures how long a server takes to start. */
    private static final int PORT_POLL_MILLIS = 5;

    private static final int LOG_POLL_MILLIS = 20;

    private final Process process;
    private final Path log;

    /** The log gets standard error. The builder says where standard output goes. */
    protected ChildProcess(ProcessBuilder builder, Path log) throws IOException {
        this.process = builder.redirectError(log.toFile()).start();
        this.log = log;
    }

    /** The log gets both standard output and standard error. */
    public static ChildProcess start(List<String> command, Path log) throws IOException {
        return new ChildProcess(
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()), log);
    }

    /** Whether a port on loopback accepts connections. */
    public static boolean listens(int port) {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return socket.isConnected();
        } catch (IOException e) {
            return false;
        }
    }

    /** Sends a signal, named as {@code kill} names it, to one process and not to its children. */
    public static void signal(long pid, String name) throws IOException, InterruptedException {
        if (new ProcessBuilder("sh", "-c", "kill -" + name + " " + pid).start().waitFor() != 0) {
            throw new IOException("SIG" + name + " could not be sent to process " + pid + ".");
        }
    }

    public final ProcessHandle handle() {
        return process.toHandle();
    }

    public final long pid() {
        return process.pid();
    }

    public final boolean isAlive() {
        return process.isAlive();
    }

    public final List<ProcessHandle> descendants() {
        return process.descendants().toList();
    }

    /** Writes to standard input. */
    public final void type(String text) throws IOException {
        process.getOutputStream().write(text.getBytes(UTF_8));
        process.getOutputStream().flush();
    }

    /** What the process has logged so far. */
    public final String log() {
        return read(log);
    }

    public final void awaitPort(int port) throws InterruptedException {
        await("listen on port " + port, PORT_POLL_MILLIS, () -> listens(port));
    }

    /** Waits until the log matches somewhere, and returns the first match. */
    public final MatchResult awaitLog(Pattern pattern) throws InterruptedException {
        await("print " + pattern, LOG_POLL_MILLIS, () -> pattern.matcher(log()).find());
        return pattern.matcher(log()).results().findFirst().orElseThrow();
    }

    /** Returns the exit code. */
    public final int awaitExit() throws InterruptedException {
        return awaitExit(WAIT_LIMIT);
    }

    public final int awaitExit(Duration limit) throws InterruptedException {
        if (!process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS)) {
            throw failure("end");
        }
        return process.exitValue();
    }

    /**
     * Asks the descendants to end, or the process itself if it has none, so that they can remove their temporary files.
     * What is still running after the limit is killed.
     */
    public final void stop(Duration limit) {
        List<ProcessHandle> descendants = descendants();
        (descendants.isEmpty() ? List.of(handle()) : descendants).forEach(ProcessHandle::destroy);
        process.onExit()
                .completeOnTimeout(process, limit.toMillis(), TimeUnit.MILLISECONDS)
                .join();
        descendants.forEach(ProcessHandle::destroyForcibly);
        close();
    }

    /** Kills the process and its descendants. */
    @Override
    public final void close() {
        List<ProcessHandle> descendants = process.isAlive() ? descendants() : List.of();
        process.destroyForcibly();
        descendants.forEach(ProcessHandle::destroyForcibly);
        process.onExit().join();
    }

    protected static String read(Path file) {
        try {
            // Not readString, which throws on a character that is still half written.
            return new String(Files.readAllBytes(file), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void await(String what, int pollMillis, BooleanSupplier condition) throws InterruptedException {
        long end = System.nanoTime() + WAIT_LIMIT.toNanos();
        try {
            while (!condition.getAsBoolean()) {
                boolean ended = process.waitFor(pollMillis, TimeUnit.MILLISECONDS);
                if ((ended || System.nanoTime() - end > 0) && !condition.getAsBoolean()) {
                    throw failure(what);
                }
            }
        } catch (InterruptedException e) {
            close();
            throw e;
        }
    }

    private IllegalStateException failure(String what) {
        close();
        String text = log();
        return new IllegalStateException("A process did not " + what + ". Its log, " + log + ", ends:\n"
                + text.substring(Math.max(0, text.length() - SHOWN_CHARACTERS)));
    }
}
