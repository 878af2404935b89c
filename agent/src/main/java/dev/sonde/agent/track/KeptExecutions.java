package dev.sonde.agent.track;

import dev.sonde.wire.Wire;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** The slowest executions of a use case in one batch, and a few drawn at random. It takes no lock. */
final class KeptExecutions {
    private static final int KEPT = 8;

    private record Ended(
            long owner,
            long startNanos,
            long latencyNanos,
            @Nullable String traceId) {}

    private final AtomicReferenceArray<@Nullable Ended> slowest = new AtomicReferenceArray<>(KEPT);
    private final AtomicReferenceArray<@Nullable Ended> drawn = new AtomicReferenceArray<>(KEPT);

    /** At most the least latency among the slowest. */
    private volatile long floorNanos;

    private volatile long lastCount;

    void offer(long owner, long startNanos, long latencyNanos, @Nullable String traceparent) {
        long slot = ThreadLocalRandom.current().nextLong(Math.max(KEPT, lastCount));
        if (slot < KEPT) {
            drawn.set((int) slot, new Ended(owner, startNanos, latencyNanos, null));
        }
        while (latencyNanos > floorNanos) {
            int least = 0;
            for (int i = 1; i < KEPT; i++) {
                least = latencyOf(slowest.get(i)) < latencyOf(slowest.get(least)) ? i : least;
            }
            Ended old = slowest.get(least);
            floorNanos = latencyOf(old);
            if (latencyNanos <= latencyOf(old)
                    || slowest.compareAndSet(
                            least, old, new Ended(owner, startNanos, latencyNanos, traceId(traceparent)))) {
                return;
            }
        }
    }

    /** The header is a version, the trace's id, the parent's id and flags. Anything else is a client's text, and not kept. */
    private static @Nullable String traceId(@Nullable String traceparent) {
        boolean valid = traceparent != null && traceparent.startsWith("-", 2) && traceparent.startsWith("-", 35);
        for (int i = 3; traceparent != null && valid && i < 35; i++) {
            valid = "0123456789abcdef".indexOf(traceparent.charAt(i)) >= 0;
        }
        return traceparent != null && valid ? traceparent.substring(3, 35) : null;
    }

    private static long latencyOf(@Nullable Ended ended) {
        return ended == null ? 0 : ended.latencyNanos;
    }

    void drainTo(Wire.UseCase.Builder useCase, long count) {
        lastCount = count;
        for (int i = 0; i < 2 * KEPT; i++) {
            Ended ended = (i < KEPT ? slowest : drawn).getAndSet(i % KEPT, null);
            if (ended != null) {
                useCase.addKept(Wire.Kept.newBuilder()
                        .setOwner(ended.owner)
                        .setStartNanos(ended.startNanos)
                        .setLatencyNanos(ended.latencyNanos)
                        .setTypical(i >= KEPT)
                        .setTraceId(ended.traceId == null ? "" : ended.traceId));
            }
        }
        floorNanos = 0;
    }
}
