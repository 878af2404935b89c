package dev.sonde.vertical.spec;

import dev.sonde.profile.metric.Measures;
import dev.sonde.profile.metric.Metric;
import dev.sonde.profile.metric.MetricCatalogue;
import dev.sonde.vertical.spec.Specification.EventType;
import dev.sonde.vertical.spec.Specification.Origin;
import dev.sonde.wire.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Turns a specification into what recordings measure: that, and nothing else. */
public final class Plans {
    /** It gives a thread's time slices, and tells a thread that was never read from one whose counter stayed at 0. */
    public static final String CPU_TIME = "os.cpu.time";

    public static final String PROBES = "application.probes";

    private Plans() {}

    /** Whether a probe can read the metric at the moment of its event. */
    public static boolean isExactAtMethod(String metric) {
        return metric.equals(CPU_TIME)
                || metric.equals("vm.alloc.bytes")
                || MetricCatalogue.of(metric).origin().equals(Metric.PERF);
    }

    public static Measures of(Specification spec) {
        return of(spec, spec.measured(), spec.sampled());
    }

    /** What its events, computed metrics and assertions read, with these metrics and samples besides. */
    private static Measures of(Specification spec, Set<String> listed, boolean sampled) {
        Set<String> metrics = new TreeSet<>(listed);
        Stream.concat(
                        spec.computed().values().stream(),
                        spec.assertions().stream().map(Specification.Assertion::condition))
                .flatMap(Expr::metrics)
                .filter(MetricCatalogue::has)
                .forEach(metrics::add);
        Wire.Plan.Builder traced =
                Wire.Plan.newBuilder().setBuffering(spec.how().buffering());
        Map<String, Long> thresholds = new TreeMap<>();
        Set<String> api = new TreeSet<>();
        for (EventType event : spec.events()) {
            metrics.addAll(event.metrics());
            if (event.onThread()
                    && event.metrics().stream()
                            .anyMatch(metric -> MetricCatalogue.of(metric).byThread()
                                    && !(event.atMethod() && isExactAtMethod(metric)))) {
                metrics.add(CPU_TIME);
            }
            switch (event.origin()) {
                case SWITCH -> {
                    traced.setSwitches(true);
                    metrics.add(CPU_TIME);
                }
                case ENTRY, EXIT -> {
                    metrics.add(PROBES);
                    traced.addProbes(Wire.Probe.newBuilder()
                            .setName(event.name())
                            .setMethod(event.subject())
                            .setAtExit(event.origin() == Origin.EXIT)
                            .setTraced(spec.traces(event))
                            .addAllCounters(event.metrics().stream()
                                    .filter(Plans::isExactAtMethod)
                                    .toList()));
                }
                case FLIGHT -> thresholds.merge(event.subject(), event.nanos(), Math::min);
                case API -> api.add(event.subject());
                case TIMER -> {}
            }
        }
        thresholds.forEach((name, nanos) -> traced.addFlightEvents(Wire.FlightEvent.newBuilder()
                .setName(name)
                .setThresholdNanos(nanos)
                .setPeriodNanos(spec.how().tick().toNanos())));
        return new Measures(metrics, spec.how().tick(), sampled, traced.build(), api, spec.text());
    }

    /**
     * Shares the measures out over runs, so that no way of measuring disturbs what another measures: one run for the
     * specification's events with all that they and its assertions read, one for what is merely read, one for woven
     * timers, and one for stack samples and Flight Recorder. Each has the use cases, by which they are joined.
     */
    public static List<Measures> split(Measures whole) {
        List<Measures> runs = new ArrayList<>();
        Set<String> rest = new TreeSet<>(whole.metrics());
        rest.removeAll(MetricCatalogue.matching("none"));
        if (!whole.specification().isEmpty()) {
            Specification spec = Specifications.parse(whole.specification(), "the specification");
            if (!spec.events().isEmpty()
                    || !spec.computed().isEmpty()
                    || !spec.assertions().isEmpty()) {
                runs.add(of(spec, Set.of(), false).every(whole.tick()));
                rest.removeAll(runs.get(0).metrics());
            }
        }
        Map<Integer, Set<String>> groups = new TreeMap<>();
        rest.forEach(name -> groups.computeIfAbsent(groupOf(MetricCatalogue.of(name)), absent -> new TreeSet<>())
                .add(name));
        if (whole.sampled()) {
            groups.putIfAbsent(2, Set.of());
        }
        groups.forEach((group, metrics) -> runs.add(new Measures(
                metrics, whole.tick(), group == 2 && whole.sampled(), Wire.Plan.getDefaultInstance(), Set.of(), "")));
        return runs.isEmpty() ? List.of(whole) : runs;
    }

    private static int groupOf(Metric metric) {
        return metric.origin().equals(Metric.HOOK)
                ? 1
                : metric.fromFlightRecorder() || metric.origin().equals(Metric.SAMPLES) ? 2 : 0;
    }
}
