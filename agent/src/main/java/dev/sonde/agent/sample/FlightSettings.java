package dev.sonde.agent.sample;

import dev.sonde.wire.Wire;
import java.time.Duration;
import jdk.jfr.Recording;

/** What Flight Recorder is told to sample, and how. */
final class FlightSettings {
    private FlightSettings() {}

    /**
     * Sets what cannot be changed once Flight Recorder has started. The package {@code jdk.jfr.internal} must already be
     * exported to the agent.
     */
    static void beforeStart() throws ReflectiveOperationException {}

    static void enable(Wire.Plan plan, Recording next) {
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
    }
}
