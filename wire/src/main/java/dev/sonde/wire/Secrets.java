package dev.sonde.wire;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads a key or token in the same way for the agent and the tool. */
public final class Secrets {
    private Secrets() {}

    /** Without the byte-order mark and the line end that editors add. */
    public static String read(Path file) throws IOException {
        return Files.readString(file).replace("\uFEFF", "").strip();
    }
}
