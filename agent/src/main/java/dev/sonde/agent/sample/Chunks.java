package dev.sonde.agent.sample;

import com.google.protobuf.ByteString;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Cuts a JFR file into its finished chunks, by their headers alone. */
final class Chunks {
    private static final int HEADER_BYTES = 68;
    private static final int SIZE_AT = 8;
    private static final int CONSTANTS_AT = 16;
    private static final int START_TICKS_AT = 48;

    private Chunks() {}

    static List<ByteString> read(Path file, long from) throws IOException {
        List<ByteString> chunks = new ArrayList<>();
        try (FileChannel channel = FileChannel.open(file)) {
            for (long at = from; channel.size() - at >= HEADER_BYTES; ) {
                ByteBuffer header = read(channel, at, HEADER_BYTES);
                // The offset of the constants is written last.
                if (header.getLong(CONSTANTS_AT) == 0) {
                    break;
                }
                int size = Math.toIntExact(header.getLong(SIZE_AT));
                chunks.add(ByteString.copyFrom(read(channel, at, size)));
                at += size;
            }
        }
        return chunks;
    }

    static long startTicks(ByteString chunk) {
        return chunk.substring(0, HEADER_BYTES).asReadOnlyByteBuffer().slice().getLong(START_TICKS_AT);
    }

    private static ByteBuffer read(FileChannel channel, long at, int bytes) throws IOException {
        ByteBuffer buffer = ByteBuffer.allocate(bytes);
        while (buffer.hasRemaining()) {
            if (channel.read(buffer, at + buffer.position()) < 0) {
                throw new IOException("the sampler's file is cut short; is the disk full?");
            }
        }
        return buffer.flip();
    }
}
