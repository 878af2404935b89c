package dev.sonde.profile.jfr;

import java.nio.ByteBuffer;

/** The fixed start of a chunk. Offsets count from its first byte. */
record ChunkHeader(
        long size,
        long constantsOffset,
        long metadataOffset,
        long startEpochNanos,
        long durationNanos,
        long startTicks,
        double nanosPerTick,
        boolean closed) {
    static final int BYTES = 68;
    private static final int MAGIC = 0x464c5200;
    private static final int MAJOR_VERSION = 2;

    static boolean startsChunk(byte[] bytes) {
        return bytes.length >= Integer.BYTES && ByteBuffer.wrap(bytes).getInt() == MAGIC;
    }

    static ChunkHeader parse(byte[] bytes) {
        if (bytes.length < BYTES || !startsChunk(bytes)) {
            throw new DamagedChunkException("a chunk has no header", 0);
        }
        ByteBuffer in = ByteBuffer.wrap(bytes);
        if (in.getShort(4) != MAJOR_VERSION) {
            throw new DamagedChunkException(
                    "its format is version " + in.getShort(4) + "." + in.getShort(6)
                            + ", and only version 2 is read, which OpenJDK 8u262 and later write",
                    4);
        }
        ChunkHeader header = new ChunkHeader(
                in.getLong(8),
                in.getLong(16),
                in.getLong(24),
                in.getLong(32),
                in.getLong(40),
                in.getLong(48),
                1e9 / in.getLong(56),
                in.get(64) == 0);
        if (header.readable()
                && (header.size < BYTES
                        || header.startEpochNanos < 0
                        || header.durationNanos < 0
                        || header.endEpochNanos() < 0
                        || in.getLong(56) <= 0)) {
            throw new DamagedChunkException("a chunk's header has an impossible size or time", 8);
        }
        return header;
    }

    /** Writers fill in the offsets last. */
    boolean readable() {
        return constantsOffset != 0 && metadataOffset != 0;
    }

    long endEpochNanos() {
        return startEpochNanos + durationNanos;
    }

    long nanos(long ticks) {
        return (long) (ticks * nanosPerTick);
    }

    long epochNanos(long ticks) {
        return startEpochNanos + nanos(ticks - startTicks);
    }
}
