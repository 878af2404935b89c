package dev.sonde.agent.sample;

import dev.sonde.agent.budget.HeapBudget;
import dev.sonde.agent.resources.WritableFolders;
import dev.sonde.wire.Wire;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Method;

/**
 * Samples with the JDK's Flight Recorder, which sees running Java code, allocation and locks, but no other waits.
 */
final class FlightSampler implements Sampler {
    /** What Flight Recorder keeps on the heap once it has started: 1.7 MB on JDK 17 and 25, rounded up. */
    private static final long HEAP_BYTES = 2_000_000;

    private final Method clock;
    private final RollingRecording recording;

    FlightSampler(Wire.Plan plan, WritableFolders places, Instrumentation instrumentation)
            throws IOException, ReflectiveOperationException {
        if (HeapBudget.SAMPLING_BYTES < HEAP_BYTES) {
            throw new IOException("it would take more than the agent's share of a heap under 160 MB");
        }
        // A chunk ties its ticks to the time of day only to the millisecond, which is too coarse to join samples to
        // spans.
        this.clock = Class.forName("jdk.jfr.internal.JVM").getMethod("counterTime");
        this.recording = RollingRecording.start(places, instrumentation, next -> FlightSettings.enable(plan, next));
    }

    @Override
    public Chunks drain(boolean last) {
        return recording.drain(last);
    }

    @Override
    public long ticks() {
        try {
            return (Long) clock.invoke(null);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() {
        recording.close();
    }
}
