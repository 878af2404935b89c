package dev.sonde.agent.meter;

import dev.sonde.wire.meter.MetricSource;
import dev.sonde.wire.meter.PendingReadings;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Safepoints, compilations and class loading, from {@link PerfData}. */
final class JvmStat implements MetricSource {
    private static final String SAFEPOINTS = "sun.rt.safepoints";
    private static final String SAFEPOINT_TIME = "sun.rt.safepointTime";
    private static final String SYNC_TIME = "sun.rt.safepointSyncTime";
    private static final String COMPILES = "sun.ci.totalCompiles";
    private static final String LOADED = "java.cls.loadedClasses";
    private static final String SHARED = "java.cls.sharedLoadedClasses";
    private static final String CLASS_TIME = "sun.cls.time";

    private final Instrumentation instrumentation;
    private @Nullable PerfData counters;

    JvmStat(Instrumentation instrumentation) {
        this.instrumentation = instrumentation;
    }

    @Override
    public List<String> metrics() {
        return List.of(
                "vm.safepoint.count",
                "vm.safepoint.time",
                "vm.safepoint.sync",
                "vm.compile.count",
                "vm.class.loads",
                "vm.class.time");
    }

    @Override
    public void read(PendingReadings out) throws IOException {
        if (counters == null) {
            counters = PerfData.attach(
                    instrumentation,
                    Set.of(SAFEPOINTS, SAFEPOINT_TIME, SYNC_TIME, COMPILES, LOADED, SHARED, CLASS_TIME));
        }
        out.process.total("vm.safepoint.count", counters.count(SAFEPOINTS));
        out.process.total("vm.safepoint.time", counters.nanos(SAFEPOINT_TIME));
        out.process.total("vm.safepoint.sync", counters.nanos(SYNC_TIME));
        out.process.total("vm.compile.count", counters.count(COMPILES));
        out.process.total("vm.class.loads", counters.count(LOADED) + counters.count(SHARED));
        out.process.total("vm.class.time", counters.nanos(CLASS_TIME));
    }
}
