package dev.sonde.common.io;

import dev.sonde.common.InputException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.function.Supplier;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.IOUtils;

/** Opens input files. The streams are buffered, support mark, and report read failures as {@link InputException}. */
public final class Inputs {
    private static final int BUFFER_BYTES = 1 << 16;

    /** Unzipping this much takes a few seconds. */
    private static final long MAX_RECOUNTED_BYTES = 1L << 30;

    private Inputs() {}

    /** The content of a file or pipe, gunzipped if it is gzip. */
    public static InputStream open(Path file) {
        return open(file, Long.MAX_VALUE);
    }

    /** As {@link #open(Path)}, but reading fails once the content, after decompression, passes {@code maxBytes}. */
    public static InputStream open(Path file, long maxBytes) {
        InputStream raw = new BufferedInputStream(new CheckedStream(openFile(file), file, Long.MAX_VALUE));
        try {
            raw.mark(2);
            boolean gzip = (raw.read() | raw.read() << 8) == GZIPInputStream.GZIP_MAGIC;
            raw.reset();
            InputStream content = gzip ? new GZIPInputStream(raw, BUFFER_BYTES) : raw;
            return new BufferedInputStream(new CheckedStream(content, file, maxBytes), BUFFER_BYTES);
        } catch (IOException e) {
            IOUtils.closeQuietly(raw, e::addSuppressed);
            throw CheckedStream.explain(file, 0, e);
        }
    }

    /**
     * Runs a reader of the file. If the heap runs out, the failure names the file. One that is over {@code maxBytes} is
     * refused for that, since more memory would not help.
     */
    public static <T> T withinHeap(Path file, long maxBytes, Supplier<T> reader) {
        // Made beforehand, since the caller may still hold what filled the heap.
        InputTooLargeError tooLarge = new InputTooLargeError(file);
        try {
            return reader.get();
        } catch (OutOfMemoryError e) {
            if (maxBytes <= MAX_RECOUNTED_BYTES && Files.isRegularFile(file)) {
                try (InputStream in = open(file, maxBytes)) {
                    in.transferTo(OutputStream.nullOutputStream());
                } catch (IOException | OutOfMemoryError alsoFailed) {
                    throw tooLarge;
                }
            }
            throw tooLarge;
        }
    }

    private static InputStream openFile(Path file) {
        if (Files.isDirectory(file)) {
            throw new InputException(file + " is a folder. Name a file in it.");
        }
        try {
            return Files.newInputStream(file);
        } catch (NoSuchFileException e) {
            throw new InputException(file + " does not exist. Check the path.", e);
        } catch (AccessDeniedException e) {
            throw new InputException(file + " may not be read by this user. Check its permissions.", e);
        } catch (IOException e) {
            throw CheckedStream.explain(file, 0, e);
        }
    }
}
