package dev.sonde.agent.fleet;

import dev.sonde.wire.PackedSpans;
import dev.sonde.wire.SpanJoin;
import dev.sonde.wire.Wire;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the owner of one thread's time without unpacking its spans, which would take too much of the host's heap. It is
 * fast for times in rising order, and starts again from the first span for an earlier one.
 */
final class SpanCursor {
    private final Wire.Spans packed;
    private PackedSpans spans;
    private boolean open;
    private long askedNanos = Long.MAX_VALUE;

    private SpanCursor(Wire.Spans packed) {
        this.packed = packed;
        this.spans = new PackedSpans(packed);
    }

    /** The owners of all threads of a batch. */
    static SpanJoin.Spans<Long> owners(Wire.Batch batch) {
        Map<Long, SpanCursor> cursors = new HashMap<>();
        batch.getSpansList().forEach(spans -> cursors.put(spans.getThread(), new SpanCursor(spans)));
        return (thread, timeNanos) -> {
            SpanCursor cursor = cursors.get(thread);
            return cursor == null ? null : cursor.ownerAt(timeNanos);
        };
    }

    private @Nullable Long ownerAt(long timeNanos) {
        try {
            if (timeNanos < askedNanos) {
                spans = new PackedSpans(packed);
                open = spans.next();
            }
            askedNanos = timeNanos;
            while (open && spans.endNanos() < timeNanos) {
                open = spans.next();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return open && spans.startNanos() <= timeNanos && spans.owner() != 0 ? spans.owner() : null;
    }
}
