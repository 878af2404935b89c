package dev.sonde.vertical.trace;

import dev.sonde.profile.Occurrences;
import dev.sonde.profile.metric.Metric;
import dev.sonde.profile.metric.MetricCatalogue;
import dev.sonde.profile.metric.Timeline;
import dev.sonde.vertical.spec.Expr;
import dev.sonde.vertical.spec.Plans;
import dev.sonde.vertical.spec.Specification;
import dev.sonde.vertical.spec.Specification.Attribute;
import dev.sonde.vertical.spec.Specification.EventType;
import dev.sonde.vertical.spec.Specification.IntervalType;
import dev.sonde.vertical.spec.Specification.Origin;
import dev.sonde.vertical.spec.Specification.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says what a specification cannot have in a recording, and why: that which is unavailable, and all that rests on it. */
final class MissingMeasurements {
    private static final List<String> OF_ENDED_EXECUTIONS =
            List.of(Metric.LATENCY, Metric.TIME, Metric.THROUGHPUT, "framework.http.time", "framework.http.requests");

    private final Specification spec;

    /** By metric, by event or interval, and by {@code Owner.attribute}. */
    private final Map<String, String> causes = new HashMap<>();

    MissingMeasurements(Specification spec, List<JvmTrace> traces, Timeline timeline, Set<String> partialUseCases) {
        this.spec = spec;
        Map<String, String> unavailable = new HashMap<>();
        traces.forEach(trace -> unavailable.putAll(trace.setup.unavailable()));
        partialUseCases.stream()
                .findFirst()
                .ifPresent(name -> OF_ENDED_EXECUTIONS.forEach(
                        metric -> unavailable.put(metric, "Sonde did not see whole executions of " + name)));
        for (String metric : MetricCatalogue.names()) {
            if (unavailable.containsKey(metric)) {
                causes.put(metric, metric + ": " + unavailable.get(metric));
            } else if (timeline.find(metric).isEmpty()) {
                causes.put(metric, metric + ": the recording has no total of it");
            }
        }
        spec.computed().forEach((name, expr) -> of(expr).ifPresent(cause -> causes.put(name, cause)));
        for (EventType event : spec.events()) {
            if (event.origin() == Origin.FLIGHT && unavailable.containsKey(event.subject())) {
                causes.put(event.name(), unavailable.get(event.subject()));
            }
            if (event.origin() == Origin.SWITCH && unavailable.containsKey(Occurrences.SWITCH)) {
                causes.put(event.name() + ".processor", "time slices have no processor");
                of(Plans.CPU_TIME).ifPresent(cause -> causes.put(event.name(), cause));
            }
            addUnsupplied(event, traces);
            addAttributes(event);
        }
        for (IntervalType interval : spec.intervals()) {
            of(interval.start().name())
                    .or(() -> of(interval.end().name()))
                    .or(() -> of(interval.startsIf()))
                    .or(() -> of(interval.endsIf()))
                    .ifPresent(cause -> causes.put(interval.name(), cause));
            addAttributes(interval);
        }
    }

    private void addUnsupplied(EventType event, List<JvmTrace> traces) {
        List<Occurrences> all = traces.stream()
                .flatMap(trace -> trace.events(EventRows.kindOf(event)).stream())
                .toList();
        if (all.isEmpty() || (event.origin() != Origin.FLIGHT && event.origin() != Origin.API)) {
            return;
        }
        Set<String> supplied = new TreeSet<>();
        all.forEach(some -> supplied.addAll(some.numbers().keySet()));
        all.forEach(some -> supplied.addAll(some.texts().keySet()));
        for (Attribute attribute : event.attributes()) {
            if (attribute.value() == null
                    && !Attribute.BUILT_IN.contains(attribute.name())
                    && !supplied.contains(attribute.name())) {
                causes.put(
                        event.name() + "." + attribute.name(),
                        "no " + event.subject() + " had it; they had "
                                + (supplied.isEmpty() ? "no attributes" : String.join(", ", supplied)));
            }
        }
    }

    private void addAttributes(Table table) {
        for (Attribute attribute : table.attributes()) {
            of(table.name())
                    .or(() -> of(attribute.value()))
                    .ifPresent(cause -> causes.put(table.name() + "." + attribute.name(), cause));
        }
    }

    Optional<String> of(String name) {
        return Optional.ofNullable(causes.get(name));
    }

    Optional<String> of(Table table, int attribute) {
        return of(table.name() + "." + table.attributes().get(attribute).name());
    }

    Optional<String> of(@Nullable Expr expr) {
        if (expr == null) {
            return Optional.empty();
        }
        return Stream.concat(
                        expr.metrics().map(this::of),
                        expr.fields(true).map(field -> of(spec.table(field.owner()), field.index())))
                .flatMap(Optional::stream)
                .findFirst();
    }
}
