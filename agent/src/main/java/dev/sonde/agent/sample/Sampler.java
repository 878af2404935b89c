package dev.sonde.agent.sample;

import dev.sonde.agent.resources.WritableFolders;
import dev.sonde.wire.Wire;
import java.io.IOException;
import java.lang.instrument.Instrumentation;

/** A running stack sampler. When the disk or the file descriptors run out it stops, and its drains say why. */
public interface Sampler extends AutoCloseable {
    /** Starts async-profiler, or else Flight Recorder, and notes in {@code started} why if it is the second. */
    static Sampler start(
            Wire.Plan plan, WritableFolders places, Instrumentation instrumentation, Wire.Started.Builder started)
            throws IOException {
        return start(plan, true, places, instrumentation, started);
    }

    /**
     * Without {@code kernelFrames}, timers sample in place of perf events if they can keep to the interval. That saves the
     * kernel's symbols in the host's memory, and a descriptor for each thread.
     */
    static Sampler start(
            Wire.Plan plan,
            boolean kernelFrames,
            WritableFolders places,
            Instrumentation instrumentation,
            Wire.Started.Builder started)
            throws IOException {
        if (plan.getCpuIntervalNanos()
                        + plan.getWallIntervalNanos()
                        + plan.getAllocIntervalBytes()
                        + plan.getLockIntervalNanos()
                == 0) {
            return new NoSampler();
        }
        try {
            AsyncSampler sampler = new AsyncSampler(plan, kernelFrames, places);
            sampler.describe(started);
            return sampler;
        } catch (IOException | RuntimeException | LinkageError e) {
            try {
                Sampler standIn = new FlightSampler(plan, places, instrumentation);
                started.setFallbackCause(FailureReasons.of(e));
                FlightSettings.describe(plan, started);
                return standIn;
            } catch (IOException | ReflectiveOperationException | RuntimeException | LinkageError also) {
                throw new IOException(
                        "async-profiler did not start (" + FailureReasons.of(e) + "), nor did Flight Recorder ("
                                + FailureReasons.of(also) + ")",
                        also);
            }
        }
    }

    /**
     * Loads async-profiler ahead of {@link #start}, which reports any failure. From then on the JVM keeps the debug
     * information without which samples in compiled code are put in the wrong methods.
     */
    static void preload(WritableFolders places) {
        try {
            ProfilerLibrary.load(places);
        } catch (IOException | RuntimeException | LinkageError e) {
            // Starting tries again.
        }
    }

    /** Ends the present chunk, and returns all chunks since the last call. After {@code last}, none need follow. */
    Chunks drain(boolean last);

    /** Stops sampling until the next drain if its file has grown too large. Any thread may call it, now and then. */
    default void keepWithinLimits() {}

    /** Stops sampling, if it can. What it has is kept for the next drain. */
    default void pause() {}

    /**
     * Goes on after a pause: with the plan's events, or if one is named with that counter of the kernel's alone. Returns
     * why it cannot, or an empty text.
     */
    default String resume(String event, long interval) {
        return event.isEmpty() ? "" : "async-profiler is not running";
    }

    /** The present time on the clock of its samples. */
    long ticks();

    @Override
    void close();
}
