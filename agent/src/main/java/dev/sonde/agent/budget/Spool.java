package dev.sonde.agent.budget;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import dev.sonde.agent.resources.WritableFolders;
import dev.sonde.wire.Wire;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Parts of the next batch, gzipped. They wait on the heap while its budget allows, and past that in a file, which the
 * batch maps and so never copies to the heap. The file is unlinked at once, and leaves nothing behind after a kill.
 */
public final class Spool implements AutoCloseable {
    /** Enough text for gzip to find its repetitions. */
    private static final int CHUNK_BYTES = 16 << 10;

    /** Holds the class files of about 30,000 classes. */
    private static final long MAX_FILE_BYTES = 64 << 20;

    /** The room that a folder must have to be chosen. */
    private static final long FIRST_FILE_BYTES = 8 << 20;

    private final HeapBudget budget;
    private final WritableFolders places;
    private @Nullable Path folder;
    private final List<ByteString> chunks = new ArrayList<>();
    private ByteArrayOutputStream pending = new ByteArrayOutputStream();
    private @Nullable RandomAccessFile file;
    private long fileBytes;
    private boolean full;

    /** The file that the last batch mapped. */
    private @Nullable RandomAccessFile sent;

    public Spool(HeapBudget budget, WritableFolders places) {
        this.budget = budget;
        this.places = places;
    }

    /** Loads the classes that packing needs, which a transformer must not do. */
    public static void preloadClasses() {
        Spool spool = new Spool(HeapBudget.of(CHUNK_BYTES), WritableFolders.NONE);
        WritableFolders.hasRoom(WritableFolders.temporary(), 0);
        spool.add(Wire.Batch.newBuilder().setLast(true).build());
        spool.flush();
    }

    /** Returns false if there is no room. What it takes is sure to be in the next batch. */
    public boolean add(Wire.Batch part) {
        return add(part.toByteArray());
    }

    private synchronized boolean add(byte[] bytes) {
        if (pending.size() >= CHUNK_BYTES && !full) {
            full = !flush();
        }
        if (!full) {
            pending.writeBytes(bytes);
        }
        return !full;
    }

    private synchronized boolean flush() {
        try {
            ByteString chunk = zipPending();
            if (budget.reserve(chunk.size())) {
                chunks.add(chunk);
            } else if (fileBytes + chunk.size() > MAX_FILE_BYTES) {
                return false;
            } else {
                append(chunk);
            }
            pending = new ByteArrayOutputStream();
            return true;
        } catch (IOException noDiskOrDescriptor) {
            return false;
        }
    }

    private ByteString zipPending() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream zipped = new FastGzip(bytes)) {
            pending.writeTo(zipped);
        }
        return UnsafeByteOperations.unsafeWrap(bytes.toByteArray());
    }

    private void append(ByteString chunk) throws IOException {
        if (file != null && folder != null && !WritableFolders.hasRoom(folder, chunk.size())) {
            throw new IOException(folder + " is nearly full");
        }
        if (file == null) {
            folder = places.withRoom(FIRST_FILE_BYTES).get(0);
            Path path = folder.resolve(".sonde-spool-"
                    + Long.toHexString(ThreadLocalRandom.current().nextLong()));
            // Not a channel, which an interrupt of the host's thread would close.
            file = new RandomAccessFile(path.toFile(), "rw");
            Files.delete(path);
        }
        file.write(chunk.toByteArray());
        fileBytes += chunk.size();
    }

    /** The batch must have been written out before the next call, and before {@link #close}. */
    public synchronized void drainTo(Wire.Batch.Builder batch) throws IOException {
        discard(sent);
        sent = null;
        batch.addAllPacked(chunks);
        if (file != null && fileBytes > 0) {
            Thread.interrupted();
            batch.addPacked(UnsafeByteOperations.unsafeWrap(
                    file.getChannel().map(FileChannel.MapMode.READ_ONLY, 0, fileBytes)));
        }
        if (pending.size() > 0) {
            batch.addPacked(zipPending());
            pending = new ByteArrayOutputStream();
        }
        chunks.forEach(chunk -> budget.release(chunk.size()));
        chunks.clear();
        sent = file;
        file = null;
        fileBytes = 0;
        full = false;
    }

    /**
     * Frees the file's space at once. A mapping lasts until the garbage collector finds it, and would keep that space
     * until then.
     */
    private static void discard(@Nullable RandomAccessFile done) throws IOException {
        if (done != null) {
            try (done) {
                done.setLength(0);
            }
        }
    }

    @Override
    public synchronized void close() throws IOException {
        full = true;
        try {
            discard(sent);
        } finally {
            discard(file);
            sent = null;
            file = null;
        }
    }

    private static final class FastGzip extends GZIPOutputStream {
        FastGzip(OutputStream out) throws IOException {
            super(out);
            def.setLevel(Deflater.BEST_SPEED);
        }
    }
}
