package dev.sonde.record;

import dev.sonde.common.InputException;
import dev.sonde.common.Setting;
import dev.sonde.profile.metric.Measures;
import dev.sonde.wire.DefaultPlan;
import dev.sonde.wire.Wire;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to record.
 *
 * @param duration null to record until the target ends or the user stops
 * @param useCaseMethods each call of these is an execution of a use case
 * @param count whether to count every call of every included method
 * @param flow whether to keep the bytecode, and to count branches for a part of the time
 * @param interval between a thread's CPU samples; wall samples are five times rarer
 */
public record RecordOptions(
        @Nullable Duration duration,
        List<String> includes,
        List<String> useCaseMethods,
        boolean count,
        boolean flow,
        Duration interval,
        Measures measures) {

    public RecordOptions {
        if (interval.compareTo(Duration.ofMillis(1)) < 0 || interval.compareTo(Duration.ofSeconds(1)) > 0) {
            throw new InputException(Setting.INTERVAL + " must be from 1ms to 1s.");
        }
        if (duration != null && (duration.isZero() || duration.compareTo(Duration.ofDays(365)) > 0)) {
            throw new InputException(Setting.DURATION + " must be above zero and at most 365d, such as 30s.");
        }
        if (flow && count) {
            throw new InputException(Setting.COUNT + " would disturb the samples that " + Setting.FLOW
                    + " needs. Leave one of them out.");
        }
    }

    Wire.Plan plan() {
        Wire.Plan.Builder plan = measures.plan()
                .addAllInclude(includes)
                .addAllUseCaseMethods(useCaseMethods)
                .setCountCalls(count)
                .setFlow(flow)
                .setCpuIntervalNanos(measures.samplesCpu() ? interval.toNanos() : 0)
                .setFlushAtExit(true);
        if (measures.sampled()) {
            plan.mergeFrom(DefaultPlan.sampling(interval.toNanos()).build());
        }
        return plan.build();
    }

    public RecordOptions with(Measures others) {
        return new RecordOptions(duration, includes, useCaseMethods, count, flow, interval, others);
    }
}
