package dev.sonde.profile.recording;

import dev.sonde.wire.Stored;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** The framing: {@code SONDE}, a zero, a 16-bit version, then blocks, each a 32-bit length and a gzipped message. */
final class RecordingBlocks {
    static final int VERSION = 1;
    static final int HEADER_BYTES = 8;

    /** Packed or unpacked. The writer begins a new block long before. */
    static final int MAX_BYTES = 64 << 20;

    private static final byte[] MAGIC = "SONDE\0".getBytes(StandardCharsets.US_ASCII);

    private RecordingBlocks() {}

    static byte[] header() {
        return ByteBuffer.allocate(HEADER_BYTES)
                .put(MAGIC)
                .putShort((short) VERSION)
                .array();
    }

    /** The version in a file's first bytes, or -1 if they are no recording's. */
    static int version(byte[] start) {
        boolean ours = start.length >= HEADER_BYTES
                && ByteBuffer.wrap(start, 0, MAGIC.length).equals(ByteBuffer.wrap(MAGIC));
        return ours ? Short.toUnsignedInt(ByteBuffer.wrap(start).getShort(MAGIC.length)) : -1;
    }

    /** In one write, so that a killed writer leaves whole blocks. */
    static void write(Stored.Block block, OutputStream out) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bytes.write(new byte[Integer.BYTES]);
        try (OutputStream zipped = new GZIPOutputStream(bytes)) {
            block.writeTo(zipped);
        }
        byte[] framed = bytes.toByteArray();
        ByteBuffer.wrap(framed).putInt(framed.length - Integer.BYTES);
        out.write(framed);
        out.flush();
    }

    static byte[] readPacked(InputStream in) throws IOException {
        int length = new DataInputStream(in).readInt();
        if (length <= 0 || length > MAX_BYTES) {
            throw new IOException("a block's length is " + Integer.toUnsignedString(length));
        }
        byte[] packed = in.readNBytes(length);
        if (packed.length < length) {
            throw new EOFException();
        }
        return packed;
    }

    static Stored.Block unpack(byte[] packed) throws IOException {
        try (InputStream zipped = new GZIPInputStream(new ByteArrayInputStream(packed))) {
            byte[] bytes = zipped.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new IOException("a block unpacks to more than 64 MB");
            }
            return Stored.Block.parseFrom(bytes);
        }
    }
}
