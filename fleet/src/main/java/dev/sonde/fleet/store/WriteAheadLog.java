package dev.sonde.fleet.store;

import com.google.protobuf.MessageLite;
import dev.sonde.wire.FleetWire;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.zip.CRC32C;

/** One file of the write-ahead log. A record is its length, the checksums of that and of the rest, its kind and a protobuf message. */
final class WriteAheadLog implements AutoCloseable {
    static final String SUFFIX = ".log";
    static final String DAMAGED_SUFFIX = SUFFIX + ".damaged";
    private static final int HEAD_BYTES = 13;
    private static final byte UPLOAD = 1;
    private static final byte CODE_TABLE = 2;

    private final LockedFile lock;
    private final Object syncing = new Object();
    private volatile long written;
    private long synced;
    private volatile boolean broken;

    WriteAheadLog(LockedFile lock) throws IOException {
        this.lock = lock;
        written = lock.channel.size();
        synced = written;
    }

    static byte[] record(MessageLite message) {
        byte[] body = message.toByteArray();
        byte kind = message instanceof FleetWire.Upload ? UPLOAD : CODE_TABLE;
        return ByteBuffer.allocate(HEAD_BYTES + body.length)
                .putInt(body.length)
                .putInt(checksum(body.length))
                .putInt(checksum(kind, body))
                .put(kind)
                .put(body)
                .array();
    }

    private static int checksum(int length) {
        return checksum(
                (byte) 0, ByteBuffer.allocate(Integer.BYTES).putInt(length).array());
    }

    private static int checksum(byte kind, byte[] body) {
        CRC32C checksum = new CRC32C();
        checksum.update(kind);
        checksum.update(body);
        return (int) checksum.getValue();
    }

    long bytes() {
        return written;
    }

    /** After a failure nothing more may be written, since it would stand behind a torn record. */
    boolean isBroken() {
        return broken;
    }

    /** Returns the position to pass to {@link #sync}. */
    synchronized long append(byte[] record) throws IOException {
        try {
            for (ByteBuffer left = ByteBuffer.wrap(record); left.hasRemaining(); ) {
                lock.channel.write(left, written + left.position());
            }
        } catch (IOException e) {
            broken = true;
            throw e;
        }
        long end = written + record.length;
        written = end;
        return end;
    }

    /** Returns once all before the position is on disk. One call to the disk serves all who wait. */
    void sync(long position) throws IOException {
        synchronized (syncing) {
            if (synced < position) {
                // Linux reports a failed write once, and a second fsync would succeed without the data.
                if (broken) {
                    throw new IOException("an earlier write to " + lock.file + " failed");
                }
                long end = written;
                try {
                    lock.channel.force(false);
                } catch (IOException e) {
                    broken = true;
                    throw e;
                }
                synced = end;
            }
        }
    }

    /** Whether the file begins with a record's length and its checksum, which proves that a collector wrote it. */
    boolean beginsWithRecord() throws IOException {
        ByteBuffer head = ByteBuffer.allocate(2 * Integer.BYTES);
        lock.channel.read(head, 0);
        return !head.hasRemaining() && head.getInt(Integer.BYTES) == checksum(head.getInt(0));
    }

    /** Whether the file holds nothing but zeros, as when a collector died or lost power before its first record. */
    boolean isBlank() throws IOException {
        InputStream in = new BufferedInputStream(Channels.newInputStream(lock.channel.position(0)));
        int next = in.read();
        while (next == 0) {
            next = in.read();
        }
        return next < 0;
    }

    /** Hands over every whole record. False if one is damaged; a torn last one was never acknowledged. */
    boolean readInto(LogConverter batch) throws IOException, SQLException {
        long size = lock.channel.size();
        boolean sound = true;
        DataInputStream in = new DataInputStream(
                new BufferedInputStream(Channels.newInputStream(lock.channel.position(0)), 1 << 16));
        for (long position = 0; position + HEAD_BYTES <= size; ) {
            int length = in.readInt();
            if (in.readInt() != checksum(length)) {
                // A loss of power may leave zeros where the file had grown.
                byte[] rest = in.readAllBytes();
                return sound && length == 0 && Arrays.equals(rest, new byte[rest.length]);
            }
            int checksum = in.readInt();
            byte kind = in.readByte();
            position += HEAD_BYTES + (long) length;
            if (position > size) {
                return sound;
            }
            byte[] body = in.readNBytes(length);
            if (checksum(kind, body) != checksum) {
                sound = false;
            } else if (kind == UPLOAD) {
                batch.add(FleetWire.Upload.parseFrom(body));
            } else {
                batch.add(FleetWire.CodeTable.parseFrom(body));
            }
        }
        return sound;
    }

    void delete() throws IOException {
        Files.deleteIfExists(lock.file);
    }

    Path setAside() throws IOException {
        return Files.move(
                lock.file,
                lock.file.resolveSibling(String.valueOf(lock.file.getFileName()).replace(SUFFIX, DAMAGED_SUFFIX)));
    }

    @Override
    public void close() throws IOException {
        try (lock) {
            if (!broken) {
                sync(written);
            }
        }
    }
}
