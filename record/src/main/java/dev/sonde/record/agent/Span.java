package dev.sonde.record.agent;

import dev.sonde.wire.Wire;
import java.util.ArrayList;
import java.util.List;

/**
 * A stretch of the host's clock in which a platform thread worked for one owner.
 *
 * @param depth the number of hand-overs between the execution's first thread and this one
 * @param virtualThread the one that was mounted, or 0
 */
public record Span(long thread, long owner, long startNanos, long endNanos, int depth, long virtualThread) {
    static List<Span> of(Wire.Batch batch) {
        List<Span> all = new ArrayList<>();
        for (Wire.Spans spans : batch.getSpansList()) {
            for (int i = 0; i < spans.getOwnersCount(); i++) {
                long start = spans.getStartNanos(i);
                long end = start + spans.getDurationNanos(i);
                all.add(new Span(
                        spans.getThread(),
                        spans.getOwners(i),
                        start,
                        end,
                        spans.getDepths(i),
                        spans.getVirtualThreads(i)));
            }
        }
        return all;
    }
}
