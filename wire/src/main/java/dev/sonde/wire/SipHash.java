package dev.sonde.wire;

/**
 * SipHash-2-4, a keyed hash. The JDK's HMAC would start the host's security providers before its main method could
 * configure them, and load classes from inside the weaver.
 */
final class SipHash {
    private final long key0;
    private final long key1;

    SipHash(long key0, long key1) {
        this.key0 = key0;
        this.key1 = key1;
    }

    long of(byte[] bytes) {
        long[] v = {
            key0 ^ 0x736f6d6570736575L,
            key1 ^ 0x646f72616e646f6dL,
            key0 ^ 0x6c7967656e657261L,
            key1 ^ 0x7465646279746573L
        };
        for (int from = 0; from <= bytes.length; from += Long.BYTES) {
            int count = Math.min(Long.BYTES, bytes.length - from);
            long word = count < Long.BYTES ? (long) bytes.length << 56 : 0;
            for (int i = 0; i < count; i++) {
                word |= (bytes[from + i] & 0xFFL) << (Byte.SIZE * i);
            }
            v[3] ^= word;
            mix(v, 2);
            v[0] ^= word;
        }
        v[2] ^= 0xFF;
        mix(v, 4);
        return v[0] ^ v[1] ^ v[2] ^ v[3];
    }

    private static void mix(long[] v, int rounds) {
        for (int round = 0; round < rounds; round++) {
            v[0] += v[1];
            v[2] += v[3];
            v[1] = Long.rotateLeft(v[1], 13) ^ v[0];
            v[3] = Long.rotateLeft(v[3], 16) ^ v[2];
            v[0] = Long.rotateLeft(v[0], 32) + v[3];
            v[2] += v[1];
            v[1] = Long.rotateLeft(v[1], 17) ^ v[2];
            v[3] = Long.rotateLeft(v[3], 21) ^ v[0];
            v[2] = Long.rotateLeft(v[2], 32);
        }
    }
}
