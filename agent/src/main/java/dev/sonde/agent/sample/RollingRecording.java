package dev.sonde.agent.sample;

import com.google.protobuf.ByteString;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import jdk.jfr.Recording;
import jdk.jfr.RecordingState;

/** A recording of Flight Recorder. Each drain starts a new one before it stops the last, so that there is no gap. */
final class RollingRecording {
    private static final long WRITE_NANOS = 2_000_000_000;

    private final Path dir;
    private final Consumer<Recording> settings;
    private Recording recording;

    /** The short chunk in which two recordings overlap is in both files. */
    private long lastChunkTicks = Long.MIN_VALUE;

    RollingRecording(Path dir, Consumer<Recording> settings) throws IOException {
        this.dir = dir;
        this.settings = settings;
        this.recording = begin();
    }

    private Recording begin() throws IOException {
        Recording next = new Recording();
        next.setName("Sonde");
        settings.accept(next);
        next.setDestination(Files.createTempFile(dir, "samples", ".jfr"));
        next.setDumpOnExit(true);
        next.start();
        return next;
    }

    /** False if the host is exiting. */
    private boolean replace(Recording ending) throws IOException {
        try {
            recording = begin();
            ending.stop();
            return true;
        } catch (IllegalStateException hostExits) {
            return false;
        }
    }

    /** The {@code last} drain is that of the host's exit. */
    ByteString drain(boolean last) throws IOException {
        Recording ending = recording;
        Path file = ending.getDestination();
        if (last || !replace(ending)) {
            // Flight Recorder's own exit hook stops it and writes the file. Stopping it here would race with that
            // hook's clean-up.
            long deadline = System.nanoTime() + WRITE_NANOS;
            while (ending.getState() != RecordingState.CLOSED && System.nanoTime() - deadline < 0) {
                LockSupport.parkNanos(5_000_000);
            }
        }
        ByteString chunks = ByteString.EMPTY;
        if (Files.exists(file)) {
            for (ByteString chunk : Chunks.read(file, 0)) {
                if (Chunks.startTicks(chunk) > lastChunkTicks) {
                    lastChunkTicks = Chunks.startTicks(chunk);
                    chunks = chunks.concat(chunk);
                }
            }
            Files.delete(file);
        }
        return chunks;
    }

    void close() throws IOException {
        recording.close();
        Files.deleteIfExists(recording.getDestination());
    }
}
