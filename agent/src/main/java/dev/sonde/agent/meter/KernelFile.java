package dev.sonde.agent.meter;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A small file of /proc or /sys that is read again and again. */
final class KernelFile {
    private static final int MAX_BYTES = 1 << 20;

    private final Path path;
    private final boolean keptOpen;
    private @Nullable RandomAccessFile file;
    private byte[] bytes = new byte[256];
    private String text = "";

    /** A file that is kept open is read in half the time, but takes one of the host's descriptors. */
    KernelFile(Path path, boolean keptOpen) {
        this.path = path;
        this.keptOpen = keptOpen;
    }

    KernelFile read() throws IOException {
        try {
            if (file == null) {
                file = new RandomAccessFile(path.toString(), "r");
            } else {
                file.seek(0);
            }
            // The kernel gives such a file whole in one read, if there is room.
            int length = file.read(bytes);
            while (length == bytes.length && length < MAX_BYTES) {
                bytes = new byte[4 * length];
                file.seek(0);
                length = file.read(bytes);
            }
            text = new String(bytes, 0, Math.max(0, length), StandardCharsets.ISO_8859_1);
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

    String text() {
        return text;
    }

    /** The number that follows the key and {@code skipped} other words; NaN without one. */
    double after(String key, int skipped) {
        int at = text.indexOf(key);
        return at < 0 ? Double.NaN : numberAt(at + key.length(), skipped);
    }

    /** A field of a stat file, numbered as in proc_pid_stat(5). The name before them may hold anything. */
    double statField(int number) {
        return numberAt(text.lastIndexOf(')') + 1, number - 3);
    }

    double numberAt(int from, int skipped) {
        int at = from;
        for (int word = 0; ; word++) {
            while (at < text.length() && (text.charAt(at) == ' ' || text.charAt(at) == '\t')) {
                at++;
            }
            if (word == skipped) {
                break;
            }
            while (at < text.length() && text.charAt(at) > ' ') {
                at++;
            }
        }
        int start = at;
        long number = 0;
        for (; at < text.length() && Character.isDigit(text.charAt(at)); at++) {
            number = 10 * number + text.charAt(at) - '0';
        }
        return at == start ? Double.NaN : (double) number;
    }

    void close() {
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
