package dev.sonde.agent.sample;

import dev.sonde.agent.resources.Descriptors;
import dev.sonde.agent.resources.FreeSpace;
import java.io.IOException;
import java.nio.file.Path;

/**
 * When Flight Recorder may run. It ends the JVM if a write fails or it cannot open its next file, and stopping it is a write
 * too. So it has to stop while there is still plenty of room.
 */
final class FlightLimits {
    /** Its buffers hold 10 MB by default, all of which stopping may write. */
    static final long STOP_BYTES = 32 << 20;

    /** Fits into the 64 MB of shared memory that a container has by default. */
    static final long START_BYTES = 48 << 20;

    /** It also stops if the disk would reach that limit so soon, at the rate at which it is filling. */
    private static final long FORESIGHT_NANOS = 2_000_000_000;

    /** A new chunk takes three, and the host may open others between the count and then. */
    private static final long LEAST_DESCRIPTORS = 64;

    static final String NO_DESCRIPTORS = "the JVM has too few free file descriptors for Flight Recorder";

    private final Path disk;
    private long lastFreeBytes;
    private long lastNanos;

    FlightLimits(Path disk) {
        this.disk = disk;
        lastFreeBytes = FreeSpace.free(disk);
        lastNanos = System.nanoTime();
    }

    /** Throws the reason if it may not begin a chunk. One that is {@code running} already needs less room. */
    void requireRoom(boolean running) throws IOException {
        long needed = running ? STOP_BYTES : START_BYTES;
        if (FreeSpace.free(disk) < needed) {
            throw new IOException("Flight Recorder's disk has under " + (needed >> 20) + " MB free");
        }
        if (lacksDescriptors()) {
            throw new IOException(NO_DESCRIPTORS);
        }
    }

    static boolean lacksDescriptors() {
        return Descriptors.free() < LEAST_DESCRIPTORS;
    }

    /** Call it at a steady rate. */
    boolean diskFills() {
        return fills(FreeSpace.free(disk), System.nanoTime());
    }

    boolean fills(long freeBytes, long nowNanos) {
        double bytesPerNano =
                (double) Math.max(0, lastFreeBytes - freeBytes) / (double) Math.max(1, nowNanos - lastNanos);
        lastFreeBytes = freeBytes;
        lastNanos = nowNanos;
        return (double) freeBytes - bytesPerNano * FORESIGHT_NANOS < STOP_BYTES;
    }
}
