package dev.sonde.agent.sample;

import com.google.protobuf.ByteString;
import dev.sonde.wire.Wire;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import one.profiler.AsyncProfiler;

/** Samples stacks with async-profiler, on the clock of {@code System.nanoTime} so that samples join spans exactly. */
public final class AsyncSampler implements AutoCloseable {
    /** Past this the sampler restarts on an empty file, which loses a few milliseconds of samples. */
    private static final long MAX_FILE_BYTES = 64 << 20;

    private static final int CHUNK_HEADER_BYTES = 68;

    /** Leaves out system properties, JVM arguments and the other events that are not samples. */
    private static final String SAMPLES_ONLY = "jfropts=31";

    private final AsyncProfiler profiler = AsyncProfiler.getInstance();
    private final Path file;
    private final String startCommand;
    private long sentBytes;

    public AsyncSampler(Wire.Plan plan, Path file) throws IOException {
        this.file = file;
        StringBuilder command = new StringBuilder("start,jfr,clock=monotonic,loglevel=none," + SAMPLES_ONLY);
        if (plan.getCpuIntervalNanos() > 0) {
            command.append(",event=cpu,interval=").append(plan.getCpuIntervalNanos());
        }
        if (plan.getWallIntervalNanos() > 0) {
            command.append(",wall=").append(plan.getWallIntervalNanos());
        }
        if (plan.getAllocIntervalBytes() > 0) {
            command.append(",alloc=").append(plan.getAllocIntervalBytes());
        }
        startCommand = command.append(",file=").append(file).toString();
        try {
            profiler.execute(startCommand);
        } catch (IOException | RuntimeException e) {
            Files.deleteIfExists(file);
            throw e;
        }
    }

    /** Ends the present chunk, and returns all chunks since the last call. */
    public ByteString drain() throws IOException {
        boolean restart = sentBytes > MAX_FILE_BYTES;
        profiler.execute(restart ? "stop,loglevel=none" : "dump,jfr,loglevel=none");
        ByteString chunks = readFinishedChunks();
        if (restart) {
            sentBytes = 0;
            profiler.execute(startCommand);
        }
        return chunks;
    }

    private ByteString readFinishedChunks() throws IOException {
        ByteString chunks = ByteString.EMPTY;
        try (FileChannel channel = FileChannel.open(file)) {
            while (channel.size() - sentBytes >= CHUNK_HEADER_BYTES) {
                ByteBuffer header = read(channel, CHUNK_HEADER_BYTES);
                // The offset of the constants is written last.
                if (header.getLong(16) == 0) {
                    break;
                }
                ByteBuffer chunk = read(channel, Math.toIntExact(header.getLong(8)));
                sentBytes += chunk.remaining();
                chunks = chunks.concat(ByteString.copyFrom(chunk));
            }
        }
        return chunks;
    }

    private ByteBuffer read(FileChannel channel, int bytes) throws IOException {
        ByteBuffer buffer = ByteBuffer.allocate(bytes);
        while (buffer.hasRemaining()) {
            if (channel.read(buffer, sentBytes + buffer.position()) < 0) {
                throw new IOException("the sampler's file " + file + " is cut short; is the disk full?");
            }
        }
        return buffer.flip();
    }

    @Override
    public void close() throws IOException {
        try {
            profiler.execute("stop,loglevel=none");
        } finally {
            Files.deleteIfExists(file);
        }
    }
}
