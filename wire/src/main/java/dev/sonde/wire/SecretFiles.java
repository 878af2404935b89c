package dev.sonde.wire;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads a key or token in the same way for the agent and the tool. */
public final class SecretFiles {
    /** Servers refuse a header far shorter than this, so a longer file was named by mistake. */
    private static final int MAX_BYTES = 64 << 10;

    private SecretFiles() {}

    /**
     * Without the byte-order mark and the line end that editors add. It reads what the tool's {@code Texts} reads, with
     * the JDK alone, so that the agent brings no further library into its host.
     */
    public static String read(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new IOException(file + " is over 64 KiB, which no key or token is");
            }
            // UTF-16's mark starts with FE or FF, which UTF-8 never holds.
            Charset charset = bytes.length > 0 && (bytes[0] & 0xff) >= 0xfe ? UTF_16 : UTF_8;
            return charset.newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString()
                    .replace("\uFEFF", "")
                    .strip();
        }
    }
}
