package dev.sonde.agent.fleet;

import dev.sonde.wire.TimerWeights;
import dev.sonde.wire.WallPace;
import dev.sonde.wire.Wire;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import one.jfr.JfrReader;
import one.jfr.event.ExecutionSample;

/** The time that the samples of a drain stand for. */
final class SampleWeights {
    private final Wire.Plan plan;
    private final long timerSampleNanos;
    private final boolean byFlightRecorder;
    private final TimerWeights timers;
    private Map<Long, Double> cpuFactors = Map.of();
    private long cpuNanos;
    private WallPace pace;
    private int cpuState;
    private int sleeping;

    SampleWeights(Wire.Plan plan, Wire.StartedOrBuilder started) {
        this.plan = plan;
        timerSampleNanos = started.getTimerSampleNanos();
        timers = new TimerWeights(timerSampleNanos);
        byFlightRecorder = !started.getFallbackCause().isEmpty();
        cpuNanos = started.getCpuSampleNanos();
        pace = new WallPace(plan.getWallIntervalNanos());
    }

    /** Takes all samples of a drain. async-profiler names its engine each time that it starts, and may change it then. */
    void enter(JfrReader jfr, List<ExecutionSample> samples, Map<Long, Long> threadCpuNanos) {
        String engine = jfr.settings.get("engine");
        if (engine != null && !byFlightRecorder) {
            cpuNanos = engine.equals("ctimer") ? timerSampleNanos : plan.getCpuIntervalNanos();
        }
        cpuState = jfr.getEnumKey("jdk.types.ThreadState", "STATE_DEFAULT");
        sleeping = jfr.getEnumKey("jdk.types.ThreadState", "STATE_SLEEPING");
        pace = new WallPace(plan.getWallIntervalNanos());
        Map<Long, Long> cpuSamples = new HashMap<>();
        for (ExecutionSample sample : samples) {
            if (isCpu(sample)) {
                cpuSamples.merge((long) sample.tid, 1L, Long::sum);
            } else {
                // The reader leaves out when a run of equal samples ended.
                long last = sample.time + (sample.samples - 1) * plan.getWallIntervalNanos();
                pace.add(sample.tid, sample.time, last, sample.samples, sample.threadState != sleeping);
            }
        }
        cpuFactors = timers.factors(cpuSamples, threadCpuNanos);
    }

    boolean isCpu(ExecutionSample sample) {
        return byFlightRecorder || sample.threadState == cpuState;
    }

    long nanos(ExecutionSample sample) {
        return sample.samples
                * Math.round(
                        isCpu(sample)
                                ? (double) cpuNanos * cpuFactors.getOrDefault((long) sample.tid, 1.0)
                                : pace.nanos(sample.tid, sample.threadState != sleeping));
    }
}
