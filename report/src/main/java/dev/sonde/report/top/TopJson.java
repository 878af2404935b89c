package dev.sonde.report.top;

import dev.sonde.profile.Event;
import dev.sonde.profile.Location;
import dev.sonde.profile.Method;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.summary.Breakdown;
import dev.sonde.profile.summary.MethodCost;
import dev.sonde.profile.summary.Neighbours;
import dev.sonde.profile.summary.OutcallCost;
import dev.sonde.profile.summary.Summary;
import dev.sonde.profile.summary.TimeSplit;
import dev.sonde.profile.summary.UseCaseCost;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What {@code top --json} prints. */
record TopJson(
        String source,
        String event,
        List<String> events,
        long samples,
        Number total,
        String unit,
        @Nullable Double seconds,
        List<MethodRow> methods,
        Map<String, Number> jvmThreads,
        @Nullable List<EdgeRow> callers,
        @Nullable List<EdgeRow> callees,
        @Nullable List<LineRow> lines,
        List<UseCaseRow> useCases,
        List<TimeSplit> time,
        List<OutcallCost> outbound,
        Map<String, Long> counters,
        Map<String, Long> eventCounts,
        Map<String, String> environment,
        List<String> warnings) {
    record MethodRow(
            String method,
            String signature,
            Number own,
            Number self,
            Number inclusive,
            @Nullable Long calls,
            @Nullable String leaf,
            @Nullable Location applicationLine) {
        static MethodRow of(MethodCost cost) {
            Method leaf = cost.own().leaf();
            return new MethodRow(
                    cost.method().qualifiedName(),
                    cost.method().signature(),
                    number(cost.own().cost()),
                    number(cost.self()),
                    number(cost.inclusive()),
                    cost.calls(),
                    leaf == null || leaf.equals(cost.method()) ? null : leaf.qualifiedName(),
                    cost.own().applicationLine());
        }
    }

    record EdgeRow(String method, Number cost) {}

    record LineRow(int line, Number self, Number inclusive) {}

    record UseCaseRow(
            String useCase,
            long samples,
            Number total,
            @Nullable Long count,
            @Nullable Double perOperation,
            @Nullable Double p50Millis,
            @Nullable Double p95Millis,
            @Nullable Double p99Millis) {
        static UseCaseRow of(UseCaseCost cost) {
            UseCaseCost.Latency latency = cost.latency();
            return latency == null
                    ? new UseCaseRow(cost.name(), cost.samples(), number(cost.total()), null, null, null, null, null)
                    : new UseCaseRow(
                            cost.name(),
                            cost.samples(),
                            number(cost.total()),
                            latency.count(),
                            cost.perOperation(),
                            latency.p50Nanos() / 1e6,
                            latency.p95Nanos() / 1e6,
                            latency.p99Nanos() / 1e6);
        }
    }

    static TopJson of(
            ProfileInfo info,
            Summary summary,
            Breakdown breakdown,
            List<MethodCost> methods,
            @Nullable Neighbours neighbours) {
        Map<String, Number> jvmThreads = new TreeMap<>();
        summary.jvmThreads().forEach((thread, cost) -> jvmThreads.put(thread, number(cost)));
        return new TopJson(
                info.format(),
                summary.event().name(),
                info.events().stream().map(Event::name).toList(),
                summary.samples(),
                number(summary.total()),
                summary.event().unit(),
                info.durationNanos() > 0 ? info.durationNanos() / 1e9 : null,
                methods.stream().map(MethodRow::of).toList(),
                jvmThreads,
                neighbours == null ? null : edges(neighbours.callers()),
                neighbours == null ? null : edges(neighbours.callees()),
                neighbours == null ? null : lines(neighbours.lines()),
                summary.useCases().stream().map(UseCaseRow::of).toList(),
                breakdown.time(),
                breakdown.outcalls(info.sourceFiles()),
                summary.counters(),
                summary.happenings(),
                new TreeMap<>(info.environment()),
                info.warnings());
    }

    private static List<EdgeRow> edges(List<Neighbours.Edge> edges) {
        return edges.stream()
                .map(edge -> new EdgeRow(edge.method(), number(edge.cost())))
                .toList();
    }

    private static List<LineRow> lines(List<Neighbours.Line> lines) {
        return lines.stream()
                .map(line -> new LineRow(line.line(), number(line.self()), number(line.inclusive())))
                .toList();
    }

    /** A whole number is written 380000000, not 3.8E8. */
    private static Number number(double value) {
        long whole = (long) value;
        if ((double) whole == value) {
            return whole;
        }
        return value;
    }
}
