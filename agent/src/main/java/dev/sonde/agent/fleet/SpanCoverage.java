package dev.sonde.agent.fleet;

import dev.sonde.wire.FleetWire;
import dev.sonde.wire.FleetWire.Stack.Kind;
import dev.sonde.wire.PackedSpans;
import dev.sonde.wire.Protocol;
import dev.sonde.wire.Wire;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Finds how much of each group's work had samples. Work has none if there was no room for its span, or if it ran before the
 * sampler did. Its executions are counted all the same, so the group's other samples must stand for it. The share is that of
 * the group's spans and not of the upload's time, since spans are lost just when there is most work.
 */
final class SpanCoverage {
    /** The number and the time of one group's spans. */
    static final class Times {
        private final AtomicLong lostSpans = new AtomicLong();
        private final AtomicLong lostNanos = new AtomicLong();
        private double sampledSpans;
        private double missedSpans;
        private long sampledNanos;
        private long missedNanos;

        /** Weighs the samples of an upload up. If nothing was sampled, the next upload makes up for it. */
        void makeUpIn(FleetWire.Group.Builder group) {
            if (sampledNanos == 0) {
                return;
            }
            if (missedNanos > 0) {
                long cpuNanos = group.getStacksList().stream()
                        .filter(stack -> stack.getKind() == Kind.CPU)
                        .mapToLong(FleetWire.Stack::getAmount)
                        .sum();
                // CPU time goes by the number of spans, since on a busy machine their time is mostly waiting for a
                // processor. But they cannot have used more of it than they lasted.
                double missed = Math.min(missedSpans / sampledSpans, (double) missedNanos / (double) cpuNanos);
                SampleGaps.scale(group, 1 + missed, 1 + (double) missedNanos / (double) sampledNanos);
            }
            clear();
        }

        void clear() {
            sampledSpans = 0;
            missedSpans = 0;
            sampledNanos = 0;
            missedNanos = 0;
        }
    }

    /** A span that was open at the last drain has been counted up to here. */
    private volatile long drainedNanos;

    SpanCoverage(long nowNanos) {
        drainedNanos = nowNanos;
    }

    /** For the host's threads: notes a span that there was no room for. */
    void lose(Group group, long startNanos, long endNanos) {
        group.times.lostSpans.incrementAndGet();
        group.times.lostNanos.addAndGet(partAfter(drainedNanos, startNanos, endNanos));
    }

    /** Passes over a drain that is a gap for all groups, which {@link SampleGaps} makes up for. */
    void skip(Map<Long, Group> byId, long nowNanos) {
        drainedNanos = nowNanos;
        for (Group group : byId.values()) {
            group.times.lostSpans.set(0);
            group.times.lostNanos.set(0);
        }
    }

    /** Takes the spans of a drain, and the time since which the sampler has run. */
    void add(Wire.BatchOrBuilder batch, Map<Long, Group> byId, long samplingSinceNanos, long nowNanos)
            throws IOException {
        long fromNanos = drainedNanos;
        drainedNanos = nowNanos;
        long sampledFromNanos = Math.max(fromNanos, samplingSinceNanos);
        for (Wire.Spans packed : batch.getSpansList()) {
            for (PackedSpans span = new PackedSpans(packed); span.next(); ) {
                Group group = span.owner() > 0 ? byId.get(Protocol.useCaseOf(span.owner())) : null;
                if (group != null) {
                    long sampled = partAfter(sampledFromNanos, span.startNanos(), span.endNanos());
                    long missed = partAfter(fromNanos, span.startNanos(), span.endNanos()) - sampled;
                    double whole = (double) Math.max(1, span.endNanos() - span.startNanos());
                    group.times.sampledSpans += (double) sampled / whole;
                    group.times.missedSpans += (double) missed / whole;
                    group.times.sampledNanos += sampled;
                    group.times.missedNanos += missed;
                }
            }
        }
        for (Group group : byId.values()) {
            group.times.missedSpans += (double) group.times.lostSpans.getAndSet(0);
            group.times.missedNanos += group.times.lostNanos.getAndSet(0);
        }
    }

    private static long partAfter(long nanos, long startNanos, long endNanos) {
        return Math.max(0, endNanos - Math.max(nanos, startNanos));
    }
}
