package dev.sonde.agent.meter;

import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Safepoints, compilations and class loading, from {@link PerfData}. */
final class JvmStat implements MetricSource {
    private static final Map<String, List<String>> COUNTS = Map.of(
            "vm.safepoint.count", List.of("sun.rt.safepoints"),
            "vm.compile.count", List.of("sun.ci.totalCompiles"),
            "vm.class.loads", List.of("java.cls.loadedClasses", "java.cls.sharedLoadedClasses"));
    private static final Map<String, String> TIMES = Map.of(
            "vm.safepoint.time", "sun.rt.safepointTime",
            "vm.safepoint.sync", "sun.rt.safepointSyncTime",
            "vm.class.time", "sun.cls.time");

    private final Instrumentation instrumentation;
    private @Nullable PerfData counters;

    JvmStat(Instrumentation instrumentation) {
        this.instrumentation = instrumentation;
    }

    @Override
    public List<String> metrics() {
        return Stream.concat(COUNTS.keySet().stream(), TIMES.keySet().stream()).toList();
    }

    @Override
    public void read(PendingReadings out) throws IOException {
        if (counters == null) {
            Set<String> names = new HashSet<>(TIMES.values());
            COUNTS.values().forEach(names::addAll);
            counters = PerfData.attach(instrumentation, names);
        }
        PerfData data = counters;
        COUNTS.forEach((metric, parts) -> out.process.total(
                metric, parts.stream().mapToDouble(data::count).sum()));
        TIMES.forEach((metric, counter) -> out.process.total(metric, data.nanos(counter)));
    }
}
