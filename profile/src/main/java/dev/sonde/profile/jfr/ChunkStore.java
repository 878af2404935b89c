package dev.sonde.profile.jfr;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.sonde.common.InputException;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Gives random access to one chunk after another, since a chunk's constants come after its events. A plain file is read
 * in place. From gzip or a pipe, each chunk is first copied: a small one to the heap, a large one to a temporary file.
 */
final class ChunkStore implements Closeable {
    private static final int MAX_HEAP_BYTES = 16 << 20;
    private static final long MAX_COPY_BYTES = 4L << 30;

    private final Path file;
    private final InputStream content;
    private final boolean inPlace;
    private @Nullable FileChannel channel;
    private long position;

    ChunkStore(Path file, InputStream content) throws IOException {
        this.file = file;
        this.content = content;
        inPlace = Files.isRegularFile(file) && startsWithChunk(file);
        channel = inPlace ? FileChannel.open(file) : null;
    }

    private static boolean startsWithChunk(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return ChunkHeader.startsChunk(in.readNBytes(ChunkHeader.BYTES));
        }
    }

    /** Where the next chunk starts. */
    long position() {
        return position;
    }

    /** The next chunk's header, or as much of it as there is. */
    byte[] head() throws IOException {
        if (inPlace && channel != null) {
            byte[] head = new byte[(int) Math.min(ChunkHeader.BYTES, channel.size() - position)];
            source(channel, position).copy(0, head, head.length);
            return head;
        }
        content.mark(ChunkHeader.BYTES);
        byte[] head = content.readNBytes(ChunkHeader.BYTES);
        content.reset();
        return head;
    }

    /** The next chunk, valid until this is called again, or null if the file ends within it. */
    Cursor.@Nullable Source take(long size) throws IOException {
        long start = position;
        position += size;
        if (inPlace && channel != null) {
            return size > channel.size() - start ? null : source(channel, start);
        }
        if (size > MAX_HEAP_BYTES) {
            return copyToDisk(size);
        }
        byte[] bytes = content.readNBytes((int) size);
        return bytes.length < size
                ? null
                : (offset, into, length) -> System.arraycopy(bytes, (int) offset, into, 0, length);
    }

    private Cursor.@Nullable Source copyToDisk(long size) throws IOException {
        if (size > MAX_COPY_BYTES) {
            throw new InputException(file + " has a chunk of " + size + " bytes, above the limit of 4 GiB for gzip and"
                    + " pipes. Unpack it into a file.");
        }
        if (channel == null) {
            channel = FileChannel.open(Files.createTempFile("sonde-", ".jfr"), READ, WRITE, DELETE_ON_CLOSE);
        }
        byte[] block = new byte[1 << 16];
        for (long done = 0; done < size; ) {
            int length = content.read(block, 0, (int) Math.min(block.length, size - done));
            if (length < 0) {
                return null;
            }
            for (ByteBuffer bytes = ByteBuffer.wrap(block, 0, length); bytes.hasRemaining(); ) {
                done += channel.write(bytes, done);
            }
        }
        return source(channel, 0);
    }

    private Cursor.Source source(FileChannel from, long start) {
        return (offset, into, length) -> {
            try {
                for (ByteBuffer bytes = ByteBuffer.wrap(into, 0, length); bytes.hasRemaining(); ) {
                    if (from.read(bytes, start + offset + bytes.position()) < 0) {
                        throw new EOFException("it shrank while it was read");
                    }
                }
            } catch (IOException e) {
                throw new InputException(file + " cannot be read (" + e.getMessage() + "). Try again.", e);
            }
        };
    }

    @Override
    public void close() throws IOException {
        if (channel != null) {
            channel.close();
        }
    }
}
