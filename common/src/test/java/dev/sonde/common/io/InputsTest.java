package dev.sonde.common.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sonde.common.InputException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InputsTest {
    @TempDir
    Path folder;

    @Test
    void contentDecidesAndNotTheName() throws IOException {
        assertThat(read(Files.write(folder.resolve("a.txt"), gzip("hello")), 5)).isEqualTo("hello");
        assertThat(read(Files.writeString(folder.resolve("a.gz"), "hello"), 5)).isEqualTo("hello");
        assertThat(read(Files.writeString(folder.resolve("empty"), ""), 5)).isEmpty();
    }

    @Test
    void readsEveryMemberAndSupportsMark() throws IOException {
        Path file = Files.write(folder.resolve("a"), gzip("one"));
        Files.write(file, gzip("two"), StandardOpenOption.APPEND);
        try (InputStream in = Inputs.open(file)) {
            in.mark(4);
            assertThat(in.readNBytes(4)).asString(UTF_8).isEqualTo("onet");
            in.reset();
            assertThat(in.readAllBytes()).asString(UTF_8).isEqualTo("onetwo");
        }
    }

    @Test
    void everyTruncationIsAnError() throws IOException {
        byte[] whole = gzip("some text to cut");
        for (int length = 2; length < whole.length; length++) {
            assertRefused(Files.write(folder.resolve("cut"), Arrays.copyOf(whole, length)), "cut off");
        }
    }

    @Test
    void namesTheFileAndTheCause() throws IOException {
        byte[] damaged = gzip("hello");
        damaged[damaged.length - 6] ^= 1;
        assertRefused(Files.write(folder.resolve("damaged"), damaged), "is damaged");
        assertRefused(folder.resolve("missing"), "does not exist");
        assertRefused(folder, "is a folder");
        assertRefused(Files.write(folder.resolve("large"), gzip("x".repeat(1001))), "limit of 1000 bytes");
    }

    private static void assertRefused(Path file, String cause) {
        assertThatThrownBy(() -> read(file, 1000))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(file.toString(), cause);
    }

    private static String read(Path file, long maxBytes) throws IOException {
        try (InputStream in = Inputs.open(file, maxBytes)) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    private static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(text.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }
}
