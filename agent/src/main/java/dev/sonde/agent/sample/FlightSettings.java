package dev.sonde.agent.sample;

import dev.sonde.wire.Wire;
import java.time.Duration;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Recording;

/** What Flight Recorder is told to sample, and how. */
final class FlightSettings {
    private static final long MILLISECOND = 1_000_000;
    private static final int DEFAULT_DEPTH = 64;

    /**
     * A request's stack in Spring is about 200 frames deep. The JDK allows 2,048, but keeps a buffer of this many frames
     * in native memory for each thread.
     */
    private static final int RAISED_DEPTH = 512;

    /** The number of frames at which this JVM's Flight Recorder cuts stacks. */
    private static volatile int depth = DEFAULT_DEPTH;

    private FlightSettings() {}

    /**
     * Sets what cannot be changed once Flight Recorder has started. The package {@code jdk.jfr.internal} must already be
     * exported to the agent.
     */
    static void beforeStart() throws ReflectiveOperationException {
        Class<?> options = Class.forName("jdk.jfr.internal.Options");
        depth = (Integer) options.getMethod("getStackDepth").invoke(null);
        if (!FlightRecorder.isInitialized() && depth == DEFAULT_DEPTH) {
            options.getMethod("setStackDepth", Integer.class).invoke(null, RAISED_DEPTH);
            depth = RAISED_DEPTH;
        }
    }

    /** Notes what its samples stand for. */
    static void describe(Wire.Plan plan, Wire.Started.Builder started) {
        started.setCpuSampleNanos(periodNanos(plan)).setStackDepth(depth);
    }

    /** Its sampler counts in whole milliseconds, and takes a period of none for off. */
    private static long periodNanos(Wire.Plan plan) {
        long wanted = plan.getCpuIntervalNanos();
        return wanted == 0 ? 0 : Math.max(1, wanted / MILLISECOND) * MILLISECOND;
    }

    static void enable(Wire.Plan plan, Recording next) {
        next.enable("jdk.ActiveSetting");
        next.enable("jdk.ExecutionSample").withPeriod(Duration.ofNanos(periodNanos(plan)));
        if (plan.getAllocIntervalBytes() > 0) {
            next.enable("jdk.ObjectAllocationSample").with("throttle", "300/s").withStackTrace();
            // A thread's first sample also holds what the thread allocated before, which this event gives.
            next.enable("jdk.ThreadAllocationStatistics").with("period", "beginChunk");
        }
        if (plan.getLockIntervalNanos() > 0) {
            next.enable("jdk.JavaMonitorEnter")
                    .withThreshold(Duration.ofNanos(plan.getLockIntervalNanos()))
                    .withStackTrace();
        }
    }
}
