package dev.sonde.profile.metric;

import dev.sonde.common.InputException;
import dev.sonde.common.Setting;
import dev.sonde.profile.Occurrences;
import dev.sonde.wire.Wire;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * What a recording measures besides use cases.
 *
 * @param sampled whether stacks are sampled for all four events
 * @param traced the events that are kept one by one, as a part of the agent's plan
 * @param apiEvents the API's events that a specification reads
 * @param specification its text, or empty
 */
public record Measures(
        Set<String> metrics,
        Duration tick,
        boolean sampled,
        Wire.Plan traced,
        Set<String> apiEvents,
        String specification) {
    public static final Duration DEFAULT_TICK = Duration.ofMillis(100);
    public static final Duration SHORTEST_TICK = Duration.ofMillis(10);
    public static final Duration LONGEST_TICK = Duration.ofSeconds(1);

    /** Adds the metrics that the given ones need. */
    public Measures {
        if (tick.compareTo(SHORTEST_TICK) < 0 || tick.compareTo(LONGEST_TICK) > 0) {
            throw new InputException(Setting.TICK + " must be from 10ms to 1s.");
        }
        Set<String> needed = new TreeSet<>(metrics);
        needed.addAll(MetricCatalogue.matching("none"));
        List.copyOf(needed)
                .forEach(name -> needed.addAll(MetricCatalogue.of(name).operands()));
        if (needed.contains("library.jdbc.calls")) {
            needed.add("library.jdbc.time");
        }
        metrics = Collections.unmodifiableSet(needed);
    }

    /** Stack samples and the metrics of {@link MetricCatalogue#matching}. */
    public static Measures of(List<String> names, Duration tick) {
        return new Measures(Set.of(), tick, true, Wire.Plan.getDefaultInstance(), Set.of(), "").with(names);
    }

    public Measures with(List<String> names) {
        Set<String> more = new HashSet<>(metrics);
        names.forEach(name -> more.addAll(MetricCatalogue.matching(name)));
        return new Measures(more, tick, sampled, traced, apiEvents, specification);
    }

    public Measures every(Duration other) {
        return new Measures(metrics, other, sampled, traced, apiEvents, specification);
    }

    /** Some metrics come from CPU samples. */
    public boolean samplesCpu() {
        return sampled || entries().anyMatch(metric -> metric.origin().equals(Metric.SAMPLES));
    }

    public Stream<Metric> entries() {
        return metrics.stream().map(MetricCatalogue::of);
    }

    public Wire.Plan.Builder plan() {
        Wire.Plan.Builder plan = traced.toBuilder().addAllMetrics(metrics).setTickNanos(tick.toNanos());
        entries().filter(Metric::fromFlightRecorder).forEach(metric -> {
            // The metric needs every event, whatever threshold a specification gives the traced ones.
            plan.addFlightEvents(
                    Wire.FlightEvent.newBuilder().setName(metric.origin()).setPeriodNanos(tick.toNanos()));
        });
        return plan;
    }

    /** What a JVM that started this plan cannot give, with the causes. */
    public Map<String, String> unavailable(Wire.Started started) {
        Map<String, String> causes = new TreeMap<>(started.getUnavailableMap());
        for (Metric metric : entries().toList()) {
            String cause = started.getUnavailableOrDefault(metric.origin(), "");
            for (String operand : metric.operands()) {
                cause = started.getUnavailableOrDefault(operand, cause);
            }
            if (metric.origin().equals(Metric.SAMPLES)
                    && !started.getFallbackCause().isEmpty()
                    && !metric.name().equals("vm.code.interpreted")) {
                cause = "async-profiler did not start, and Flight Recorder's samples do not tell it";
            }
            if (metric.origin().equals(Metric.SAMPLES)
                    && !started.getNoSamplerCause().isEmpty()) {
                cause = "no sampler started";
            }
            if (!cause.isEmpty()) {
                causes.put(metric.name(), cause);
            }
        }
        if (!started.getNoSwitchesCause().isEmpty()) {
            causes.put(Occurrences.SWITCH, started.getNoSwitchesCause());
        }
        return causes;
    }
}
