package dev.sonde.agent.sample;

import dev.sonde.agent.resources.PrivateFiles;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A JFR file that a sampler writes, cut into its finished chunks by their headers alone. It is held open from the start, so
 * it can be read after it has lost its name, and when the host has run out of file descriptors.
 */
final class ChunkFile implements AutoCloseable {
    private static final int MAGIC = 'F' << 24 | 'L' << 16 | 'R' << 8;
    private static final int HEADER_BYTES = 68;
    private static final int SIZE_AT = 8;
    private static final int CONSTANTS_AT = 16;
    private static final int START_TICKS_AT = 48;

    record Chunk(ChunkFile file, long start, int size, long startTicks) {
        void read(int from, byte[] into, int offset, int length) throws IOException {
            file.read(start + from, into, offset, length);
        }
    }

    final Path folder;
    final Path path;
    private final RandomAccessFile content;
    private long takenBytes;

    /** Creates an empty file that only this user can read. */
    ChunkFile(Path folder) throws IOException {
        this.folder = folder;
        path = PrivateFiles.newFile(folder, "samples", ".jfr");
        try {
            content = new RandomAccessFile(path.toFile(), "r");
        } catch (IOException e) {
            unlink();
            throw e;
        }
    }

    /**
     * Deletes the file while it stays open. Its space is then freed when it is closed, or when the JVM ends in any way.
     */
    void unlink() throws IOException {
        Files.deleteIfExists(path);
    }

    long size() throws IOException {
        return content.length();
    }

    /** The chunks that were finished since the last call. */
    List<Chunk> takeFinished() throws IOException {
        List<Chunk> chunks = new ArrayList<>();
        ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES);
        while (size() - takenBytes >= HEADER_BYTES) {
            read(takenBytes, header.array(), 0, HEADER_BYTES);
            // The offset of the constants is written last.
            if (header.getInt(0) == MAGIC && header.getLong(CONSTANTS_AT) == 0) {
                break;
            }
            long size = header.getLong(SIZE_AT);
            if (header.getInt(0) != MAGIC
                    || size < HEADER_BYTES
                    || size > Math.min(Integer.MAX_VALUE, size() - takenBytes)) {
                throw new IOException("the sampler's file is damaged, as by a full disk");
            }
            chunks.add(new Chunk(this, takenBytes, (int) size, header.getLong(START_TICKS_AT)));
            takenBytes += size;
        }
        return chunks;
    }

    private synchronized void read(long at, byte[] into, int offset, int length) throws IOException {
        content.seek(at);
        content.readFully(into, offset, length);
    }

    @Override
    public void close() {
        try (content) {
            unlink();
        } catch (IOException e) {
            // Nothing was written through this descriptor, and the failure must not reach the host.
        }
    }
}
