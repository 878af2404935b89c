package dev.sonde.common.io;

import static java.util.Objects.requireNonNullElse;

import dev.sonde.common.InputException;
import java.io.ByteArrayInputStream;
import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Path;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;

/** Turns the bytes of a user's file into text: UTF-8, or UTF-16 where a byte-order mark says so, as PowerShell's does. */
public final class Texts {
    private static final int HEAD_BYTES = 1 << 13;

    private Texts() {}

    /** The text of {@link Inputs#open(Path, long)}. Bytes that are no text are an {@link InputException}. */
    public static Reader open(Path file, long maxBytes) throws IOException {
        return new FilterReader(reader(Inputs.open(file, maxBytes), CodingErrorAction.REPORT)) {
            @Override
            public int read(char[] buffer, int offset, int length) throws IOException {
                try {
                    return super.read(buffer, offset, length);
                } catch (CharacterCodingException e) {
                    throw new InputException(file + " is neither UTF-8 nor UTF-16 text. Save it as UTF-8.", e);
                }
            }
        };
    }

    /** All of {@link #open}. */
    public static String read(Path file, long maxBytes) throws IOException {
        try (Reader text = open(file, maxBytes)) {
            return IOUtils.toString(text);
        }
    }

    /** For formats in which one bad line costs only itself: bytes that are no text become U+FFFD. */
    public static Reader reader(InputStream content) throws IOException {
        return reader(content, CodingErrorAction.REPLACE);
    }

    /** As {@link #reader(InputStream)}. */
    public static String of(byte[] content) {
        try {
            return IOUtils.toString(reader(new ByteArrayInputStream(content)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The start of a file, by which its format can be told. Reading it from a pipe uses those bytes up. */
    public static String head(Path file) {
        try (InputStream in = Inputs.open(file)) {
            return of(in.readNBytes(HEAD_BYTES));
        } catch (IOException e) {
            throw CheckedStream.explain(file, 0, e);
        }
    }

    private static Reader reader(InputStream content, CodingErrorAction onBadBytes) throws IOException {
        BOMInputStream in = BOMInputStream.builder()
                .setInputStream(content)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        Charset charset = Charset.forName(requireNonNullElse(in.getBOMCharsetName(), "UTF-8"));
        return new JoinedText(new InputStreamReader(in, charset.newDecoder().onMalformedInput(onBadBytes)));
    }

    /**
     * Drops the byte-order marks at the starts of lines, which files have that were joined, as rotated logs are. The
     * library removes only a file's first mark, and a later one would become part of a method's name or a path.
     */
    private static final class JoinedText extends Reader {
        private final Reader in;
        private char previous = '\n';

        JoinedText(Reader in) {
            this.in = in;
        }

        @Override
        public int read(char[] buffer, int offset, int length) throws IOException {
            int end = offset;
            while (end == offset && length > 0) {
                int count = in.read(buffer, offset, length);
                if (count < 0) {
                    return -1;
                }
                for (int i = offset; i < offset + count; i++) {
                    if (buffer[i] != ByteOrderMark.UTF_BOM || (previous != '\n' && previous != '\r')) {
                        previous = buffer[i];
                        buffer[end++] = previous;
                    }
                }
            }
            return end - offset;
        }

        @Override
        public void close() throws IOException {
            in.close();
        }
    }
}
