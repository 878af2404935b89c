package dev.sonde.agent.fleet;

import dev.sonde.wire.PackedSpans;
import dev.sonde.wire.Wire;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** Finds the owner of one thread's time in its packed spans. The times that it is asked about must not fall. */
final class SpanCursor {
    private final PackedSpans spans;
    private boolean open;

    SpanCursor(Wire.Spans packed) throws IOException {
        spans = new PackedSpans(packed);
        open = spans.next();
    }

    /** A cursor for each thread of a batch. */
    static Map<Long, SpanCursor> byThread(Wire.Batch batch) throws IOException {
        Map<Long, SpanCursor> cursors = new HashMap<>();
        for (Wire.Spans spans : batch.getSpansList()) {
            cursors.put(spans.getThread(), new SpanCursor(spans));
        }
        return cursors;
    }

    /** 0 outside all spans. */
    long ownerAt(long timeNanos) throws IOException {
        while (open && spans.endNanos() < timeNanos) {
            open = spans.next();
        }
        return open && spans.startNanos() <= timeNanos ? spans.owner() : 0;
    }
}
