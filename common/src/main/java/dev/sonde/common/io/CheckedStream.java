package dev.sonde.common.io;

import dev.sonde.common.InputException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.zip.ZipException;

/**
 * Limits a stream's length, and turns its failures into sentences for the user. They are unchecked exceptions, so that
 * no parser can mistake a truncated gzip file for the end of its input.
 */
final class CheckedStream extends InputStream {
    private static final long MEBIBYTE = 1 << 20;

    private final InputStream in;
    private final Path file;
    private final long maxBytes;
    private long position;
    private boolean ended;

    CheckedStream(InputStream in, Path file, long maxBytes) {
        this.in = in;
        this.file = file;
        this.maxBytes = maxBytes;
    }

    @Override
    public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) {
        int count;
        try {
            count = in.read(buffer, offset, length);
        } catch (IOException e) {
            throw explain(file, position, e);
        }
        ended = count < 0;
        position += Math.max(count, 0);
        if (position > maxBytes) {
            String limit = maxBytes % MEBIBYTE == 0 ? maxBytes / MEBIBYTE + " MiB" : maxBytes + " bytes";
            throw new InputException(file + " holds more than the limit of " + limit + ". Split or shorten it.");
        }
        return count;
    }

    /** GZIPInputStream reads a further member only if this is positive, and a pipe cannot say how much is to come. */
    @Override
    public int available() {
        return ended ? 0 : 1;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }

    static InputException explain(Path file, long position, IOException e) {
        String where = " after " + position + " bytes of content";
        if (e instanceof EOFException) {
            return new InputException(file + " is a gzip file that is cut off" + where + ". Copy it again.", e);
        }
        if (e instanceof ZipException) {
            return new InputException(
                    file + " is a gzip file that is damaged" + where + " (" + e.getMessage() + "). Copy it again.", e);
        }
        return new InputException(file + " cannot be read (" + e.getMessage() + "). Check the path.", e);
    }
}
