package dev.sonde.agent.fleet;

import dev.sonde.wire.WallPace;
import dev.sonde.wire.Wire;
import java.util.List;
import one.jfr.JfrReader;
import one.jfr.event.ExecutionSample;

/** The time that the samples of a drain stand for. */
final class SampleWeights {
    private final Wire.Plan plan;
    private final long timerSampleNanos;
    private final boolean byFlightRecorder;
    private long cpuNanos;
    private WallPace pace;
    private int cpuState;
    private int sleeping;

    SampleWeights(Wire.Plan plan, Wire.StartedOrBuilder started) {
        this.plan = plan;
        timerSampleNanos = started.getTimerSampleNanos();
        byFlightRecorder = !started.getFallbackCause().isEmpty();
        cpuNanos = started.getCpuSampleNanos();
        pace = new WallPace(plan.getWallIntervalNanos());
    }

    /** Takes all samples of a drain. async-profiler names its engine each time that it starts, and may change it then. */
    void enter(JfrReader jfr, List<ExecutionSample> samples) {
        String engine = jfr.settings.get("engine");
        if (engine != null && !byFlightRecorder) {
            cpuNanos = engine.equals("ctimer") ? timerSampleNanos : plan.getCpuIntervalNanos();
        }
        cpuState = jfr.getEnumKey("jdk.types.ThreadState", "STATE_DEFAULT");
        sleeping = jfr.getEnumKey("jdk.types.ThreadState", "STATE_SLEEPING");
        pace = new WallPace(plan.getWallIntervalNanos());
        for (ExecutionSample sample : samples) {
            if (!isCpu(sample)) {
                // The reader leaves out when a run of equal samples ended.
                long last = sample.time + (sample.samples - 1) * plan.getWallIntervalNanos();
                pace.add(sample.tid, sample.time, last, sample.samples, sample.threadState != sleeping);
            }
        }
    }

    boolean isCpu(ExecutionSample sample) {
        return byFlightRecorder || sample.threadState == cpuState;
    }

    long nanos(ExecutionSample sample) {
        return sample.samples
                * (isCpu(sample) ? cpuNanos : Math.round(pace.nanos(sample.tid, sample.threadState != sleeping)));
    }
}
