package dev.sonde.profile.jfr;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

/** Reads a chunk's numbers and strings through a small window, so that a chunk may be larger than the heap. */
final class Cursor {
    /** The bytes of one chunk. */
    interface Source {
        void copy(long offset, byte[] into, int length);
    }

    private static final int WINDOW_BYTES = 1 << 16;
    private static final int MAX_STRING_LENGTH = 1 << 24;

    private final Source source;
    private final long size;
    private final byte[] window = new byte[WINDOW_BYTES];
    private long windowStart;
    private int index;
    private int filled;

    Cursor(Source source, long size) {
        this.source = source;
        this.size = size;
    }

    long position() {
        return windowStart + index;
    }

    void seek(long position) {
        if (position < 0 || position > size) {
            throw damaged("an offset points outside the chunk");
        }
        if (position >= windowStart && position <= windowStart + filled) {
            index = (int) (position - windowStart);
        } else {
            windowStart = position;
            index = 0;
            filled = 0;
        }
    }

    byte readByte() {
        if (index == filled) {
            refill();
        }
        return window[index++];
    }

    private void refill() {
        windowStart += index;
        index = 0;
        filled = (int) Math.min(WINDOW_BYTES, size - windowStart);
        if (filled == 0) {
            throw damaged("a value runs past the end of the chunk");
        }
        source.copy(windowStart, window, filled);
    }

    /** Seven bits to a byte, lowest first, except that a ninth byte has eight. */
    long readNumber() {
        long number = 0;
        for (int shift = 0; shift < 56; shift += 7) {
            byte next = readByte();
            number |= (next & 0x7fL) << shift;
            if (next >= 0) {
                return number;
            }
        }
        return number | (readByte() & 0xffL) << 56;
    }

    /** The number of items to come, each of which takes at least a byte. */
    int readCount(int max) {
        long count = readNumber();
        if (count < 0 || count > size - position()) {
            throw damaged("a count of " + Long.toUnsignedString(count) + " is more than the chunk can hold");
        }
        if (count > max) {
            throw damaged("a count of " + count + " is above the limit of " + max);
        }
        return (int) count;
    }

    /** A null string is read as an empty one. */
    String readString(IdMap<String> pool) {
        byte encoding = readByte();
        return switch (encoding) {
            case 0, 1 -> "";
            case 2 -> pool.getOrDefault(readNumber(), "");
            case 3 -> new String(readBytes(), UTF_8);
            case 4 -> readChars();
            case 5 -> new String(readBytes(), ISO_8859_1);
            default -> throw damaged("a string has the unknown encoding " + encoding);
        };
    }

    private String readChars() {
        char[] chars = new char[readCount(MAX_STRING_LENGTH)];
        for (int i = 0; i < chars.length; i++) {
            chars[i] = (char) readNumber();
        }
        return new String(chars);
    }

    private byte[] readBytes() {
        byte[] bytes = new byte[readCount(MAX_STRING_LENGTH)];
        for (int done = 0; done < bytes.length; ) {
            if (index == filled) {
                refill();
            }
            int length = Math.min(bytes.length - done, filled - index);
            System.arraycopy(window, index, bytes, done, length);
            index += length;
            done += length;
        }
        return bytes;
    }

    DamagedChunkException damaged(String clause) {
        return new DamagedChunkException(clause, position());
    }
}
