package dev.sonde.agent.sample;

import com.google.protobuf.ByteString;
import dev.sonde.wire.Wire;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import jdk.jfr.Recording;
import jdk.jfr.RecordingState;

/**
 * Samples with the JDK's Flight Recorder, which sees running Java code, allocation and locks, but no other waits. Each
 * drain starts a new recording before it stops the last, so that there is no gap.
 */
final class FlightSampler implements Sampler {
    private static final long WRITE_NANOS = 2_000_000_000;

    private final Wire.Plan plan;
    private final Path dir;
    private final Method clock;
    private Recording recording;

    /** The short chunk in which two recordings overlap is in both files. */
    private long lastChunkTicks = Long.MIN_VALUE;

    FlightSampler(Wire.Plan plan, Path dir, Instrumentation instrumentation)
            throws IOException, ReflectiveOperationException {
        // A chunk ties its ticks to the time of day only to the millisecond, which is too coarse to join samples to
        // spans.
        Map<String, Set<Module>> exports =
                Map.of("jdk.jfr.internal", Set.of(getClass().getModule()));
        instrumentation.redefineModule(Recording.class.getModule(), Set.of(), exports, Map.of(), Set.of(), Map.of());
        this.clock = Class.forName("jdk.jfr.internal.JVM").getMethod("counterTime");
        this.plan = plan;
        this.dir = dir;
        this.recording = begin();
    }

    private Recording begin() throws IOException {
        Recording next = new Recording();
        next.setName("Sonde");
        next.enable("jdk.ActiveSetting");
        next.enable("jdk.ExecutionSample").withPeriod(Duration.ofNanos(plan.getCpuIntervalNanos()));
        if (plan.getAllocIntervalBytes() > 0) {
            next.enable("jdk.ObjectAllocationSample").with("throttle", "300/s").withStackTrace();
        }
        if (plan.getLockIntervalNanos() > 0) {
            next.enable("jdk.JavaMonitorEnter")
                    .withThreshold(Duration.ofNanos(plan.getLockIntervalNanos()))
                    .withStackTrace();
        }
        next.setDestination(Files.createTempFile(dir, "samples", ".jfr"));
        next.setDumpOnExit(true);
        next.start();
        return next;
    }

    @Override
    public ByteString drain(boolean last) throws IOException {
        Recording ending = recording;
        Path file = ending.getDestination();
        try {
            if (!last) {
                recording = begin();
            }
            ending.stop();
        } catch (IllegalStateException hostExits) {
            // Flight Recorder's own exit hook is stopping it, and writes the file.
            long deadline = System.nanoTime() + WRITE_NANOS;
            while (ending.getState() != RecordingState.CLOSED && System.nanoTime() - deadline < 0) {
                LockSupport.parkNanos(5_000_000);
            }
        }
        ByteString chunks = ByteString.EMPTY;
        if (Files.exists(file)) {
            for (ByteString chunk : Chunks.read(file, 0)) {
                if (Chunks.startTicks(chunk) > lastChunkTicks) {
                    lastChunkTicks = Chunks.startTicks(chunk);
                    chunks = chunks.concat(chunk);
                }
            }
            Files.delete(file);
        }
        return chunks;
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
    public void close() throws IOException {
        recording.close();
        Files.deleteIfExists(recording.getDestination());
    }
}
