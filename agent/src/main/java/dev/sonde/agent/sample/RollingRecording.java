package dev.sonde.agent.sample;

import dev.sonde.agent.resources.AgentThreads;
import dev.sonde.agent.resources.WritableFolders;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import jdk.jfr.Recording;
import jdk.jfr.RecordingState;
import org.jspecify.annotations.Nullable;

/**
 * A recording of Flight Recorder. Each drain starts a new one before it stops the last, so that there is no gap. A thread of
 * its own stops it at the {@link FlightLimits}, and a later drain starts it again once there is room.
 */
final class RollingRecording {
    private static final long WRITE_NANOS = 2_000_000_000;
    private static final long WATCH_NANOS = 20_000_000;

    /** Events wait in Flight Recorder's files, so it pauses while the tool is stopped or stuck. */
    private static final long MAX_UNDRAINED_NANOS = 30_000_000_000L;

    private record Part(Recording recording, ChunkFile file) {}

    private final FlightRepository repository;
    private final FlightLimits limits;
    private final Consumer<Recording> settings;
    private final PendingChunks pending = new PendingChunks();
    private final Thread atExit = AgentThreads.create("exit", this::finishAtExit);
    private @Nullable Part running;
    private long beganNanos;
    private volatile boolean released;

    /** Whether the running part holds events from before the last drain. */
    private boolean overdue;

    /** The short chunk in which two recordings overlap is in both files. */
    private long lastChunkTicks = Long.MIN_VALUE;

    private RollingRecording(FlightRepository repository, Consumer<Recording> settings) {
        this.repository = repository;
        this.settings = settings;
        limits = new FlightLimits(repository.disk());
    }

    static RollingRecording start(WritableFolders places, Instrumentation instrumentation, Consumer<Recording> settings)
            throws IOException, ReflectiveOperationException {
        RollingRecording rolling = new RollingRecording(FlightRepository.acquire(places, instrumentation), settings);
        try {
            FlightSettings.beforeStart();
            // The watch comes first: in a JVM that can start no thread, Flight Recorder must not run.
            AgentThreads.create("flight", rolling::watch).start();
            Runtime.getRuntime().addShutdownHook(rolling.atExit);
            rolling.begin();
            return rolling;
        } catch (IOException | ReflectiveOperationException | RuntimeException | Error e) {
            rolling.close();
            throw e;
        }
    }

    private synchronized void begin() throws IOException {
        limits.requireRoom(running != null);
        ChunkFile file = new ChunkFile(repository.folder());
        Recording next = null;
        try {
            next = new Recording();
            next.setName(FlightRepository.RECORDING_NAME);
            settings.accept(next);
            next.setDestination(file.path);
            next.setDumpOnExit(true);
            next.start();
        } catch (IOException | RuntimeException | Error e) {
            file.close();
            if (next != null) {
                next.close();
            }
            throw e;
        }
        running = new Part(next, file);
        beganNanos = System.nanoTime();
    }

    private void watch() {
        while (!released) {
            Thread.interrupted();
            LockSupport.parkNanos(WATCH_NANOS);
            try {
                stopAtLimits();
            } catch (RuntimeException | Error hostMayRecover) {
                // The next look tries again.
            }
        }
    }

    private synchronized void stopAtLimits() {
        boolean fills = limits.diskFills();
        if (running != null && (fills || System.nanoTime() - beganNanos > MAX_UNDRAINED_NANOS)) {
            pending.miss(fills ? "Flight Recorder's disk was filling up" : "Sonde did not collect them");
            stop(running);
            running = null;
        }
    }

    /** The {@code last} drain is that of the host's exit. */
    synchronized Chunks drain(boolean last) {
        pending.closeHandedOut();
        if (last) {
            finishAtExit();
        }
        boolean wasOverdue = overdue;
        // Stopping opens files too, so the recording runs on until there are descriptors again.
        overdue = running != null && FlightLimits.lacksDescriptors();
        if (overdue || wasOverdue) {
            pending.miss(FlightLimits.NO_DESCRIPTORS);
        }
        if (!released && !overdue) {
            Part ending = running;
            try {
                begin();
            } catch (IOException | RuntimeException e) {
                running = null;
                pending.miss(e);
            }
            if (ending == null) {
                pending.miss("Flight Recorder had stopped");
            } else {
                stop(ending);
            }
        }
        return pending.handOut();
    }

    private void stop(Part part) {
        try {
            part.recording.stop();
        } catch (IllegalStateException stoppedByTheHostsExit) {
            awaitWritten(part);
        }
        take(part);
        part.recording.close();
    }

    /** Flight Recorder's own exit hook stops it and writes the file. Stopping it here would race with that hook's clean-up. */
    private synchronized void finishAtExit() {
        if (running != null) {
            awaitWritten(running);
            take(running);
            running = null;
        }
        release(true);
    }

    private static void awaitWritten(Part part) {
        long deadline = System.nanoTime() + WRITE_NANOS;
        while (part.recording.getState() != RecordingState.CLOSED && System.nanoTime() - deadline < 0) {
            LockSupport.parkNanos(5_000_000);
        }
    }

    private void take(Part part) {
        pending.ended(part.file);
        try {
            part.file.unlink();
            if (part.file.size() == 0) {
                throw new IOException("Flight Recorder could not write its file");
            }
            for (ChunkFile.Chunk chunk : part.file.takeFinished()) {
                if (chunk.startTicks() > lastChunkTicks) {
                    lastChunkTicks = chunk.startTicks();
                    pending.add(chunk);
                }
            }
        } catch (IOException e) {
            pending.miss(e);
        }
    }

    private void release(boolean hostExits) {
        if (!released) {
            released = true;
            repository.release(hostExits);
        }
    }

    synchronized void close() {
        try {
            Runtime.getRuntime().removeShutdownHook(atExit);
            if (running != null) {
                pending.ended(running.file);
                running.recording.close();
                running = null;
            }
            release(false);
        } catch (IllegalStateException hostExits) {
            finishAtExit();
        } finally {
            pending.close();
        }
    }
}
