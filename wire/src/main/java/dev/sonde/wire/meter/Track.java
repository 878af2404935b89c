package dev.sonde.wire.meter;

import static com.google.protobuf.CodedOutputStream.computeByteArraySize;
import static com.google.protobuf.CodedOutputStream.computeInt64Size;
import static com.google.protobuf.CodedOutputStream.computeInt64SizeNoTag;

import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.WireFormat;
import dev.sonde.wire.Wire;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * A {@link Wire.Track} that writes itself. A hundred messages in each batch would make protobuf's general writer hot, and
 * compiling that costs the host as much as half a minute of readings.
 */
final class Track {
    /** A batch usually has ten ticks. */
    private static final int FIRST_ENTRIES = 11;

    private final String metric;
    private final long thread;
    private final String part;
    private final long startNanos;

    /** Each entry is its length in nanoseconds, and then the bits of its value. */
    private long[] words = new long[2 * FIRST_ENTRIES];

    private int used;
    private int lengthBytes;

    Track(String metric, long thread, String part, long startNanos) {
        this.metric = metric;
        this.thread = thread;
        this.part = part;
        this.startNanos = startNanos;
    }

    void add(long lengthNanos, double value) {
        if (used == words.length) {
            words = Arrays.copyOf(words, used + used / 4 * 2);
        }
        words[used++] = lengthNanos;
        words[used++] = Double.doubleToRawLongBits(value);
        lengthBytes += computeInt64SizeNoTag(lengthNanos);
    }

    /** Writes it as a field of a {@link Wire.Batch}. */
    void writeTo(CodedOutputStream out) throws IOException {
        byte[] metricText = metric.getBytes(StandardCharsets.UTF_8);
        byte[] partText = part.getBytes(StandardCharsets.UTF_8);
        int valueBytes = used / 2 * Double.BYTES;
        begin(
                out,
                Wire.Batch.TRACKS_FIELD_NUMBER,
                computeByteArraySize(Wire.Track.METRIC_FIELD_NUMBER, metricText)
                        + computeInt64Size(Wire.Track.THREAD_FIELD_NUMBER, thread)
                        + computeByteArraySize(Wire.Track.PART_FIELD_NUMBER, partText)
                        + computeInt64Size(Wire.Track.START_NANOS_FIELD_NUMBER, startNanos)
                        + listBytes(Wire.Track.LENGTH_NANOS_FIELD_NUMBER, lengthBytes)
                        + listBytes(Wire.Track.VALUES_FIELD_NUMBER, valueBytes));
        out.writeByteArray(Wire.Track.METRIC_FIELD_NUMBER, metricText);
        out.writeInt64(Wire.Track.THREAD_FIELD_NUMBER, thread);
        out.writeByteArray(Wire.Track.PART_FIELD_NUMBER, partText);
        out.writeInt64(Wire.Track.START_NANOS_FIELD_NUMBER, startNanos);
        begin(out, Wire.Track.LENGTH_NANOS_FIELD_NUMBER, lengthBytes);
        for (int i = 0; i < used; i += 2) {
            out.writeInt64NoTag(words[i]);
        }
        begin(out, Wire.Track.VALUES_FIELD_NUMBER, valueBytes);
        for (int i = 1; i < used; i += 2) {
            out.writeFixed64NoTag(words[i]);
        }
    }

    private static int listBytes(int field, int contentBytes) {
        return CodedOutputStream.computeUInt32Size(field, contentBytes) + contentBytes;
    }

    private static void begin(CodedOutputStream out, int field, int contentBytes) throws IOException {
        out.writeTag(field, WireFormat.WIRETYPE_LENGTH_DELIMITED);
        out.writeUInt32NoTag(contentBytes);
    }
}
