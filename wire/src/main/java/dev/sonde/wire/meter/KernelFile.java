package dev.sonde.wire.meter;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A small file of /proc or /sys that is read again and again. */
public final class KernelFile {
    private static final int MAX_BYTES = 1 << 20;

    private final Path path;
    private final boolean keptOpen;
    private @Nullable RandomAccessFile file;
    private byte[] bytes = new byte[256];
    private int length;
    private @Nullable String text;
    private long tickNanos = Long.MIN_VALUE;

    /** A file that is kept open is read in half the time, but takes one of the host's descriptors. */
    public KernelFile(Path path, boolean keptOpen) {
        this.path = path;
        this.keptOpen = keptOpen;
    }

    /** For a file that several sources share: only the first call in a tick reads it. */
    KernelFile readAt(long nanos) throws IOException {
        if (nanos != tickNanos) {
            read();
            tickNanos = nanos;
        }
        return this;
    }

    public KernelFile read() throws IOException {
        try {
            if (file == null) {
                file = new RandomAccessFile(path.toString(), "r");
            } else {
                file.seek(0);
            }
            // The kernel gives such a file whole in one read, if there is room.
            length = file.read(bytes);
            while (length == bytes.length && length < MAX_BYTES) {
                bytes = new byte[4 * length];
                file.seek(0);
                length = file.read(bytes);
            }
            text = null;
            return this;
        } catch (IOException e) {
            throw new IOException(
                    path + " cannot be read" + String.valueOf(e.getMessage()).replace(path.toString(), ""), e);
        } finally {
            if (!keptOpen) {
                close();
            }
        }
    }

    public String text() {
        if (text == null) {
            text = new String(bytes, 0, Math.max(0, length), StandardCharsets.ISO_8859_1);
        }
        return text;
    }

    /** The number that follows the key and {@code skipped} other words; NaN without one. */
    public double after(String key, int skipped) {
        int at = text().indexOf(key);
        return at < 0 ? Double.NaN : numberAt(at + key.length(), skipped);
    }

    /** A field of a stat file, numbered as in proc_pid_stat(5). The name before them may hold anything. */
    double statField(int number) {
        return numberAt(text().lastIndexOf(')') + 1, number - 3);
    }

    public double numberAt(int from, int skipped) {
        int at = from;
        for (int word = 0; ; word++) {
            while (at < length && (bytes[at] == ' ' || bytes[at] == '\t')) {
                at++;
            }
            if (word == skipped) {
                break;
            }
            while (at < length && bytes[at] > ' ') {
                at++;
            }
        }
        int start = at;
        long number = 0;
        for (; at < length && bytes[at] >= '0' && bytes[at] <= '9'; at++) {
            number = 10 * number + bytes[at] - '0';
        }
        return at == start ? Double.NaN : (double) number;
    }

    public void close() {
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException e) {
            // Nothing was written.
        }
        file = null;
    }
}
