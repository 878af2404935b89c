package dev.sonde.vertical.trace;

import dev.sonde.profile.Occurrences;
import dev.sonde.profile.Readings;
import dev.sonde.profile.Setup;
import dev.sonde.profile.metric.Metric;
import dev.sonde.profile.metric.MetricCatalogue;
import dev.sonde.vertical.spec.Plans;
import dev.sonde.vertical.spec.Specification;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What one JVM's recording holds for its specification: the traced events, and the counters that they read. */
final class JvmTrace {
    private record Counter(String metric, long thread) {}

    final Setup setup;
    final Specification spec;

    /** Of each metric that is an amount. */
    final Map<String, Double> totals = new HashMap<>();

    private final Set<String> wanted = new HashSet<>(List.of(Plans.CPU_TIME, Metric.TIME));
    private final Map<Counter, CounterCurve> curves = new HashMap<>();
    private final Map<String, List<Occurrences>> byKind = new HashMap<>();
    private final Map<String, Double> probeCounts = new HashMap<>();

    JvmTrace(Setup setup, Specification spec) {
        this.setup = setup;
        this.spec = spec;
        spec.events().forEach(event -> wanted.addAll(event.metrics()));
    }

    void add(Readings readings) {
        if (readings.isWhole() && MetricCatalogue.of(readings.metric()).kind() == Metric.Kind.RATE) {
            readings.values().forEach(amount -> totals.merge(readings.metric(), amount, Double::sum));
        }
        if (readings.metric().equals(Plans.PROBES)) {
            readings.values().forEach(count -> probeCounts.merge(readings.part(), count, Double::sum));
        }
        if (wanted.contains(readings.metric()) && (readings.isWhole() || readings.thread() != 0)) {
            curves.computeIfAbsent(new Counter(readings.metric(), readings.thread()), absent -> new CounterCurve())
                    .add(readings, MetricCatalogue.of(readings.metric()).kind() == Metric.Kind.LEVEL);
        }
    }

    void add(Occurrences events) {
        byKind.computeIfAbsent(events.kind(), absent -> new ArrayList<>()).add(events);
    }

    List<Occurrences> events(String kind) {
        return byKind.getOrDefault(kind, List.of());
    }

    long count(String probe) {
        return Math.round(probeCounts.getOrDefault(probe, 0.0));
    }

    /** Thread 0 is the whole process. A thread without readings has done nothing. */
    CounterCurve curve(String metric, long thread) {
        CounterCurve curve = curves.get(new Counter(metric, thread));
        return curve == null ? new CounterCurve() : curve;
    }

    List<Long> threads() {
        return curves.keySet().stream()
                .filter(counter -> counter.thread != 0 && counter.metric.equals(Plans.CPU_TIME))
                .map(Counter::thread)
                .sorted()
                .toList();
    }

    boolean hasKernelSwitches() {
        return !setup.unavailable().containsKey(Occurrences.SWITCH);
    }
}
