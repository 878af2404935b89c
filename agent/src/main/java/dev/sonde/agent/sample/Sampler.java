package dev.sonde.agent.sample;

import com.google.protobuf.ByteString;
import dev.sonde.wire.Wire;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.nio.file.Path;

/** A running stack sampler. */
public interface Sampler extends AutoCloseable {
    /** Starts async-profiler, or else Flight Recorder, and notes in {@code started} which one runs and why. */
    static Sampler start(Wire.Plan plan, Path dir, Instrumentation instrumentation, Wire.Started.Builder started)
            throws IOException {
        if (plan.getCpuIntervalNanos()
                        + plan.getWallIntervalNanos()
                        + plan.getAllocIntervalBytes()
                        + plan.getLockIntervalNanos()
                == 0) {
            return new NoSampler();
        }
        try {
            return new AsyncSampler(plan, dir);
        } catch (IOException | RuntimeException | LinkageError e) {
            started.setFallbackCause(String.valueOf(e.getMessage()));
            try {
                return new FlightSampler(plan, dir, instrumentation);
            } catch (ReflectiveOperationException | RuntimeException | LinkageError also) {
                throw new IOException(
                        "async-profiler did not start (" + e + "), nor did Flight Recorder (" + also + ")", also);
            }
        }
    }

    /**
     * Loads async-profiler ahead of {@link #start}, which reports any failure. From then on the JVM keeps the debug
     * information without which samples in compiled code are put in the wrong methods.
     */
    static void preload() {
        try {
            AsyncSampler.load(Path.of(System.getProperty("java.io.tmpdir")));
        } catch (IOException | RuntimeException | LinkageError e) {
            // Starting tries again, in other folders too.
        }
    }

    /** Ends the present chunk, and returns all chunks since the last call. After {@code last}, none need follow. */
    ByteString drain(boolean last) throws IOException;

    /** Stops sampling, if it can. What it has is kept for the next drain. */
    default void pause() throws IOException {}

    /**
     * Goes on after a pause: with the plan's events, or if one is named with that counter of the kernel's alone. Returns
     * why it cannot, or an empty text.
     */
    default String resume(String event, long interval) throws IOException {
        return event.isEmpty() ? "" : "async-profiler is not running";
    }

    /** The present time on the clock of its samples. */
    long ticks();

    @Override
    void close() throws IOException;
}
