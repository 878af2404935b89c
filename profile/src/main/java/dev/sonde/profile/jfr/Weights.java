package dev.sonde.profile.jfr;

import dev.sonde.profile.Event;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the samples of the present chunk stand for. Some weights follow only from all of a chunk's events together. */
final class Weights {
    /** No wait for a lock is shorter than this, so a threshold up to it leaves nothing out. */
    private static final long HARMLESS_THRESHOLD_NANOS = 1000;

    final SamplerSettings settings;
    final JfrWarnings caveats;
    final FirstAllocations firstAllocations;
    private final AllocationDraws draws = new AllocationDraws();
    private final CpuWeights cpu;
    private @Nullable WallWeights wall;

    /** Of a {@code jdk.ExecutionSample} that is no wall sample, in its event's unit. */
    private double execution;

    private double lostNanos;

    Weights(SamplerSettings settings, JfrWarnings caveats) {
        this.settings = settings;
        this.caveats = caveats;
        firstAllocations = new FirstAllocations(caveats);
        cpu = new CpuWeights(settings, caveats);
    }

    /**
     * Takes a chunk whose settings have been read. Only the wanted events are weighed, or give warnings.
     *
     * @param occurring the names of the types that the chunk has events of
     */
    void enter(Chunk chunk, Set<String> occurring, JfrDecoder.Listener listener) {
        if (occurring.contains("jdk.ActiveSetting")) {
            cpu.forget(chunk.byAsyncProfiler);
        }
        boolean executions = occurring.contains("jdk.ExecutionSample");
        if (chunk.byAsyncProfiler) {
            if (settings.known.bySonde() && settings.asyncStatedAllocBytes() > 0) {
                long intervalBytes = settings.asyncStatedAllocBytes();
                chunk.constants.threads.forEach(thread -> draws.notice(thread.javaId(), intervalBytes));
            }
            Event main = settings.asyncEvent();
            if (executions && !main.equals(Event.WALL) && listener.wants(main)) {
                execution = main.equals(Event.CPU) ? cpu.ofAsync(chunk) : (double) settings.asyncInterval(main);
            }
            boolean walls =
                    occurring.contains("profiler.WallClockSample") || (executions && settings.asyncSamplesWall());
            wall = walls && listener.wants(Event.WALL) ? new WallWeights(chunk, settings, caveats) : null;
            return;
        }
        if (listener.wants(Event.CPU) && occurring.contains(ChunkSamples.CPU_TIME_LOST)) {
            lostNanos = cpu.ofLost(chunk);
        } else if (listener.wants(Event.CPU) && executions && !occurring.contains(ChunkSamples.CPU_TIME)) {
            execution = cpu.ofJdk(chunk);
        }
        firstAllocations.enter(
                chunk,
                listener.wants(Event.ALLOC)
                        && occurring.contains("jdk.ObjectAllocationSample")
                        && !occurring.contains(ChunkSamples.NEW_TLAB));
    }

    /** The mean distance with which async-profiler drew this thread's sample, given the chunk's interval. */
    long drawnBytes(long javaThread, long intervalBytes) {
        return settings.known.bySonde() ? draws.take(javaThread, intervalBytes) : intervalBytes;
    }

    double execution() {
        return execution;
    }

    double lostNanos() {
        return lostNanos;
    }

    double wallNanos(long thread, boolean running) {
        return wall == null ? (double) settings.asyncInterval(Event.WALL) : wall.nanos(thread, running);
    }

    /**
     * The least that a wait of this type weighs. async-profiler adds up all waits, and keeps the one that takes the sum
     * past a multiple of its interval. A shorter wait is thus kept with a chance of its length over the interval, and
     * stands for the whole interval.
     */
    long leastLockNanos(Chunk chunk, String eventType) {
        long threshold = settings.lockThresholdNanos(chunk.byAsyncProfiler, eventType);
        if (threshold > HARMLESS_THRESHOLD_NANOS) {
            caveats.shortWaitsLeftOut(threshold);
        }
        return chunk.byAsyncProfiler ? settings.asyncLockIntervalNanos() : 0;
    }
}
