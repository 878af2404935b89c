package dev.sonde.wire;

import org.jspecify.annotations.Nullable;

/**
 * The rule by which a stack sample is given to an execution: it belongs to the span that covers its thread and its time.
 * The tool joins the samples of recordings and searches by it, and a fleet's agent joins its own.
 *
 * @param <S> what the caller needs to know of a span
 */
public final class SpanJoin<S> {
    /** Looks among the spans of one batch. */
    public interface Spans<S> {
        @Nullable
        S at(long thread, long timeNanos);
    }

    /** A moment by the host's clock and by Flight Recorder's. */
    public record ClockReading(long nanos, long ticks) {}

    private final long mainThread;
    private final boolean byFlightRecorder;
    private final ClockReading start;
    private ClockReading now;
    private Spans<S> present = (thread, timeNanos) -> null;
    private Spans<S> earlier = present;

    /** {@code mainThread} is the Java id of the thread that runs {@code main}, or 0 if that is unknown. */
    public SpanJoin(long mainThread, boolean byFlightRecorder, ClockReading start) {
        this.mainThread = mainThread;
        this.byFlightRecorder = byFlightRecorder;
        this.start = start;
        this.now = start;
    }

    /** Moves on to the next batch, which was collected at the given moment. */
    public void nextBatch(Spans<S> spans, ClockReading collected) {
        earlier = present;
        present = spans;
        now = collected;
    }

    /** Frees the spans of the batch before, once all samples of the present one have been joined. */
    public void dropEarlier() {
        earlier = present;
    }

    /** A sample's time on the host's clock. async-profiler uses that clock, but Flight Recorder has its own. */
    public long timeNanos(long ticks) {
        double nanosPerTick = (double) (now.nanos - start.nanos) / (double) (now.ticks - start.ticks);
        return byFlightRecorder ? now.nanos + (long) (nanosPerTick * (double) (ticks - now.ticks)) : ticks;
    }

    /**
     * Whether the thread of this name is really the main thread. When {@code main} returns, the JVM gives its native
     * thread a new name and id, which the sampler then writes for all of that thread's samples in the chunk.
     */
    public boolean isRenamedMain(@Nullable String threadName) {
        return mainThread != 0 && "DestroyJavaVM".equals(threadName);
    }

    /** The sampler is drained before the spans are, so a sample may arrive one batch after its span. */
    public @Nullable S spanAt(long thread, long timeNanos) {
        S span = present.at(thread, timeNanos);
        return span != null ? span : earlier.at(thread, timeNanos);
    }
}
