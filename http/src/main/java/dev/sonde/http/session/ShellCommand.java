package dev.sonde.http.session;

import dev.sonde.common.Durations;
import dev.sonde.common.Setting;
import dev.sonde.common.TargetException;
import dev.sonde.common.io.Texts;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** A command line that the user gave as {@code setting}. What it prints may be secret, and so is in no message. */
public record ShellCommand(Setting setting, String line, Duration timeout) {
    private static final int MAX_OUTPUT_BYTES = 64 << 10;

    /** The start of its standard output. */
    public String run(Map<String, String> variables) throws InterruptedException {
        try {
            // A file, which only its owner can read: a pipe would stay open in a child that outlives the command.
            Path output = Files.createTempFile("sonde-command-", ".out");
            try (InputStream printed = Files.newInputStream(output)) {
                ProcessBuilder builder = new ProcessBuilder("sh", "-c", line)
                        .redirectOutput(output.toFile())
                        .redirectError(ProcessBuilder.Redirect.DISCARD);
                builder.environment().putAll(variables);
                await(builder.start());
                return Texts.of(printed.readNBytes(MAX_OUTPUT_BYTES));
            } finally {
                Files.delete(output);
            }
        } catch (IOException e) {
            throw new TargetException(setting + " could not be run (" + e + "). It needs sh and a temporary folder.");
        }
    }

    private void await(Process process) throws IOException, InterruptedException {
        try {
            process.getOutputStream().close();
            if (!process.waitFor(timeout.toNanos(), TimeUnit.NANOSECONDS)) {
                throw new TargetException(
                        setting + " did not end within " + Durations.format(timeout) + ". Run it by hand to see why.");
            }
            if (process.exitValue() != 0) {
                throw new TargetException(
                        setting + " ended with exit code " + process.exitValue() + ". Run it by hand to see why.");
            }
        } finally {
            if (process.isAlive()) {
                process.descendants().forEach(ProcessHandle::destroyForcibly);
                process.destroyForcibly();
            }
        }
    }
}
