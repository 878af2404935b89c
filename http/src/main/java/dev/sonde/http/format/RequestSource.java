package dev.sonde.http.format;

import dev.sonde.common.InputException;
import dev.sonde.common.io.Inputs;
import dev.sonde.common.io.Texts;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.function.Function;
import java.util.function.Supplier;

/** The text of a request file, read once so that a pipe works too. */
public record RequestSource(Path file, String text) {
    private static final int MAX_BYTES = 256 << 20;

    /** Reads the file and hands it to {@code use}. If the heap runs out in either, the failure names the file. */
    public static <T> T read(Path file, Function<RequestSource, T> use) {
        return withinHeap(file, () -> {
            try (InputStream in = Inputs.open(file)) {
                return use.apply(read(file, in));
            } catch (IOException e) {
                throw unreadable(file, e);
            }
        });
    }

    public static <T> T withinHeap(Path file, Supplier<T> reader) {
        return Inputs.withinHeap(file, MAX_BYTES, reader);
    }

    public static RequestSource read(Path file, InputStream in) throws IOException {
        return new RequestSource(file, Texts.of(bounded(in, file)));
    }

    public static InputException unreadable(Path file, IOException e) {
        return new InputException("Cannot read " + file + ": " + e.getMessage() + ". Save the file again.", e);
    }

    public static byte[] bounded(InputStream in, Path file) throws IOException {
        byte[] bytes = in.readNBytes(MAX_BYTES);
        if (in.read() >= 0) {
            throw new InputException(file + " holds more than " + (MAX_BYTES >> 20)
                    + " MB. Split it, or export it without the responses' content.");
        }
        return bytes;
    }

    /** For formats that people edit, where a wrong encoding would silently change what is sent. */
    public RequestSource requireUtf8() {
        int at = text.indexOf('\uFFFD');
        if (at >= 0) {
            long line = text.substring(0, at + 1).lines().count();
            throw new InputException(file + ":" + line + " is not UTF-8 text. Save the file as UTF-8.");
        }
        return this;
    }
}
