package dev.sonde.wire;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import java.io.IOException;
import java.util.Iterator;

/**
 * Reads one thread's spans in order, from the form in which the agent keeps them. A span is five variable-length numbers,
 * about 16 bytes: its owner and its start as differences from the span before, its duration, depth and virtual thread.
 */
public final class PackedSpans {
    public static final int MAX_SPAN_BYTES = 45;

    private final Iterator<ByteString> pieces;
    private CodedInputStream in = ByteString.EMPTY.newCodedInput();
    private long owner;
    private long startNanos;
    private long durationNanos;
    private int depth;
    private long virtualThread;

    public PackedSpans(Wire.SpansOrBuilder spans) {
        pieces = spans.getPackedList().iterator();
        owner = spans.getOwnerBefore();
        startNanos = spans.getEndBeforeNanos();
    }

    /** Writes one span at the given place, and returns the place after it. */
    public static int write(
            byte[] to, int at, long ownerStep, long gapNanos, long durationNanos, int depth, long virtualThread) {
        int end = write(to, at, (ownerStep << 1) ^ (ownerStep >> 63));
        end = write(to, end, (gapNanos << 1) ^ (gapNanos >> 63));
        end = write(to, end, durationNanos);
        end = write(to, end, depth);
        return write(to, end, virtualThread);
    }

    private static int write(byte[] to, int at, long number) {
        for (; (number & ~0x7FL) != 0; number >>>= 7) {
            to[at++] = (byte) (number | 0x80);
        }
        to[at] = (byte) number;
        return at + 1;
    }

    /** Moves to the next span. Returns false if there is none. */
    public boolean next() throws IOException {
        while (in.isAtEnd()) {
            if (!pieces.hasNext()) {
                return false;
            }
            in = pieces.next().newCodedInput();
        }
        owner += in.readSInt64();
        startNanos = endNanos() + in.readSInt64();
        durationNanos = in.readInt64();
        depth = in.readInt32();
        virtualThread = in.readInt64();
        return true;
    }

    public long owner() {
        return owner;
    }

    public long startNanos() {
        return startNanos;
    }

    public long endNanos() {
        return startNanos + durationNanos;
    }

    /** The same spans, with the packed ones added to the lists. */
    public static Wire.Spans unpacked(Wire.Spans spans) throws IOException {
        Wire.Spans.Builder lists = spans.toBuilder().clearPacked();
        for (PackedSpans span = new PackedSpans(spans); span.next(); ) {
            lists.addOwners(span.owner)
                    .addStartNanos(span.startNanos)
                    .addDurationNanos(span.durationNanos)
                    .addDepths(span.depth)
                    .addVirtualThreads(span.virtualThread);
        }
        return lists.build();
    }
}
