package dev.sonde.agent.track;

import dev.sonde.wire.Wire;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Full buffers on their way to the tool, and the memory that all buffers share. */
final class FlushedEvents {
    /** For all buffers, and again for what the file may gain between two batches, since one batch carries it all. */
    private static final long MAX_BYTES =
            Math.min(64 << 20, Runtime.getRuntime().maxMemory() / 32);

    private final AtomicLong wordsLeft = new AtomicLong(MAX_BYTES / Long.BYTES);
    private final Queue<long[]> waiting = new ConcurrentLinkedQueue<>();
    private final @Nullable Path dir;
    private final Function<long[], Wire.Traced> encoder;
    private @Nullable Path file;

    /** Without a folder, they wait on the heap. */
    FlushedEvents(@Nullable Path dir, Function<long[], Wire.Traced> encoder) {
        this.dir = dir;
        this.encoder = encoder;
    }

    boolean reserve(int words) {
        if (wordsLeft.addAndGet(-words) < 0) {
            release(words);
            return false;
        }
        return true;
    }

    void release(int words) {
        wordsLeft.addAndGet(words);
    }

    /** Takes a full buffer, if there is room for another one in its place. */
    boolean offer(long[] words) {
        return reserve(words.length) && waiting.add(words);
    }

    /** The meter's thread writes, so that no probe waits for a disk. */
    synchronized void spill() throws IOException {
        if (dir == null || waiting.isEmpty()) {
            return;
        }
        if (file == null) {
            file = Files.createTempFile(dir, "events", ".bin");
        }
        if (Files.size(file) < MAX_BYTES) {
            try (OutputStream out = Files.newOutputStream(file, StandardOpenOption.APPEND)) {
                for (Wire.Traced traced : takeWaiting()) {
                    traced.writeDelimitedTo(out);
                }
            }
        }
    }

    private List<Wire.Traced> takeWaiting() {
        List<Wire.Traced> taken = new ArrayList<>();
        for (int left = waiting.size(); left > 0; left--) {
            long[] words = waiting.remove();
            taken.add(encoder.apply(words));
            release(words.length);
        }
        return taken;
    }

    synchronized void drainTo(Wire.Batch.Builder batch) throws IOException {
        if (file != null) {
            try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
                for (Wire.Traced one = Wire.Traced.parseDelimitedFrom(in);
                        one != null;
                        one = Wire.Traced.parseDelimitedFrom(in)) {
                    batch.addTraced(one);
                }
            } finally {
                close();
            }
        }
        batch.addAllTraced(takeWaiting());
    }

    synchronized void close() throws IOException {
        if (file != null) {
            Files.deleteIfExists(file);
            file = null;
        }
    }
}
