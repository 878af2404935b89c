package dev.sonde.search.request;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sonde.core.InputException;
import dev.sonde.core.io.Inputs;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;

/** The text of a request file, read once so that a pipe works too. */
public record Source(Path file, String text) {
    private static final int MAX_MEGABYTES = 256;

    public static Source read(Path file) {
        try (InputStream in = Inputs.open(file)) {
            return read(file, in);
        } catch (IOException e) {
            throw unreadable(file, e);
        }
    }

    static Source read(Path file, InputStream in) throws IOException {
        String text = new String(bounded(in, file), UTF_8);
        return new Source(file, text.startsWith("\uFEFF") ? text.substring(1) : text);
    }

    static InputException unreadable(Path file, IOException e) {
        return new InputException("Cannot read " + file + ": " + e.getMessage() + ". Save the file again.", e);
    }

    static byte[] bounded(InputStream in, Path file) throws IOException {
        byte[] bytes = in.readNBytes(MAX_MEGABYTES << 20);
        if (in.read() >= 0) {
            throw new InputException(file + " holds more than " + MAX_MEGABYTES
                    + " MB. Split it, or export it without the responses' content.");
        }
        return bytes;
    }

    /** For formats that people edit, where a wrong encoding would silently change what is sent. */
    Source requireUtf8() {
        int at = text.indexOf('\uFFFD');
        if (at >= 0) {
            long line = text.substring(0, at + 1).lines().count();
            throw new InputException(file + ":" + line + " is not UTF-8 text. Save the file as UTF-8.");
        }
        return this;
    }
}
