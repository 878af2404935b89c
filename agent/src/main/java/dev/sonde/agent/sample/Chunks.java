package dev.sonde.agent.sample;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;

/**
 * The finished JFR chunks of one drain. They stay in their files, so that they take none of the host's heap, and can be
 * read until the next drain.
 *
 * @param gap why some of the time since the last drain has no chunk, or empty
 * @param threadCpuNanos as {@code thread_cpu_nanos} of a batch
 */
public record Chunks(List<ChunkFile.Chunk> all, String gap, Map<Long, Long> threadCpuNanos) {
    public static final Chunks NONE = new Chunks(List.of(), "");

    private static final int COPY_BYTES = 8192;

    public Chunks(List<ChunkFile.Chunk> all, String gap) {
        this(all, gap, Map.of());
    }

    public long size() {
        long size = 0;
        for (ChunkFile.Chunk chunk : all) {
            size += chunk.size();
        }
        return size;
    }

    public void writeTo(OutputStream out) throws IOException {
        byte[] buffer = new byte[COPY_BYTES];
        for (ChunkFile.Chunk chunk : all) {
            for (int at = 0; at < chunk.size(); at += COPY_BYTES) {
                int length = Math.min(COPY_BYTES, chunk.size() - at);
                chunk.read(at, buffer, 0, length);
                out.write(buffer, 0, length);
            }
        }
    }

    /** Copies them onto the heap, so check their size first. */
    public ByteBuffer toBuffer() throws IOException {
        byte[] bytes = new byte[Math.toIntExact(size())];
        int at = 0;
        for (ChunkFile.Chunk chunk : all) {
            chunk.read(0, bytes, at, chunk.size());
            at += chunk.size();
        }
        return ByteBuffer.wrap(bytes);
    }
}
