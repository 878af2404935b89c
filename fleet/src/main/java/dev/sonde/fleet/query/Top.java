package dev.sonde.fleet.query;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.sonde.profile.Event;
import dev.sonde.profile.Location;
import dev.sonde.profile.Method;
import dev.sonde.profile.scope.JvmThread;
import dev.sonde.profile.summary.Breakdown;
import dev.sonde.profile.summary.OutcallCost;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The fleet's profile, by method and by use case. Its JSON has the fields of a recording's {@code top}.
 */
public record Top(
        @JsonUnwrapped Subject subject,
        @JsonUnwrapped Totals totals,
        @JsonUnwrapped Basis basis,
        List<Row> methods,
        Map<String, Double> jvmThreads,
        List<FleetUseCase> useCases,
        List<OutcallCost> outbound,
        List<String> warnings) {
    /** Whose profile it is. {@code source} is always "fleet", and a null release stands for all. */
    public record Subject(
            String source, String app, @Nullable String release) {}

    /** The event that is shown, all that are stored, and its sum. A large fleet's nanoseconds overflow a long in a day. */
    public record Totals(String event, List<String> events, long samples, double total, String unit) {}

    /** How much data it rests on. {@code seconds} is added up over the instances. */
    public record Basis(double seconds, long instances, long uploads) {}

    /** What methods are ranked by. */
    public enum Order {
        OWN,
        SELF,
        INCLUSIVE,
        CALLS
    }

    /** One method. Each low and high is a 95% interval from the variation between instances. */
    public record Row(
            String method,
            String signature,
            @JsonUnwrapped Blamed blamed,
            @JsonUnwrapped Innermost innermost,
            double inclusive,
            @JsonUnwrapped Counted counted,
            @Nullable String file,
            @Nullable Integer line) {}

    /** The cost after blame has moved up. {@code leaf} is the innermost frame of most of it, if that is another method. */
    public record Blamed(
            double own,
            @Nullable Double ownLow,
            @Nullable Double ownHigh,
            @Nullable String leaf,
            @Nullable Location applicationLine) {}

    /** The cost of the samples in which the method is the innermost frame. */
    public record Innermost(
            double self, @Nullable Double selfLow, @Nullable Double selfHigh) {}

    /**
     * How often the method was called. All is null where no slice has counted it.
     *
     * @param callsPartial true if some use case has not been measured with it, so that the calls are a least number
     */
    public record Counted(
            @Nullable Long calls,
            @Nullable Long callsLow,
            @Nullable Long callsHigh,
            @Nullable Boolean callsPartial) {}

    private static final class Sums {
        FleetEstimate self = new FleetEstimate(0, 0.0, 0.0);
        double inclusive;

        @Nullable
        CallEstimate calls;

        @Nullable
        Integer line;
    }

    static Top of(SegmentQueries queries, @Nullable String eventName, Order order, int limit) {
        DataBasis basis = DataBasis.of(queries);
        IdNames names = queries.names();
        List<FleetUseCase.Cost> costs = FleetUseCase.costs(queries);
        List<Event> events = FleetUseCase.events(costs);
        Event event = FleetEvents.choose(eventName, events);
        List<FleetUseCase.Cost> own =
                costs.stream().filter(cost -> cost.event().equals(event.name())).toList();
        double total = own.stream().mapToDouble(FleetUseCase.Cost::total).sum();
        Map<Method, Sums> byMethod = new HashMap<>();
        LongFunction<Sums> sums = id -> {
            Sums sum = byMethod.computeIfAbsent(names.method(id), absent -> new Sums());
            sum.line = names.line(id);
            return sum;
        };
        addSamples(queries, event, total, sums);
        CallEstimate.of(queries, "calls", null).forEach((id, counted) -> {
            Sums sum = sums.apply(id);
            sum.calls = sum.calls == null ? counted : sum.calls.plus(counted);
        });
        OwnCosts blamed = new OwnCosts(queries, event);
        List<Row> rows = byMethod.entrySet().stream()
                .map(entry -> row(entry.getKey(), entry.getValue(), blamed, names))
                .sorted(ranking(order))
                .limit(limit)
                .toList();
        FleetOutcomes outcomes = FleetOutcomes.of(queries);
        List<FleetUseCase> useCases = FleetUseCase.of(queries, costs, event, outcomes);
        Breakdown breakdown = new Breakdown();
        useCases.stream()
                .filter(one -> !one.partial())
                .forEach(one -> breakdown.executions(one.useCase(), one.count()));
        events.stream().filter(Event::isOutcall).forEach(kind -> StoredStacks.play(queries, kind, breakdown));
        return new Top(
                new Subject("fleet", queries.scope.app(), queries.scope.release()),
                new Totals(
                        event.name(),
                        events.stream().map(Event::name).toList(),
                        own.stream().mapToLong(FleetUseCase.Cost::samples).sum(),
                        total,
                        event.unit()),
                new Basis(basis.seconds(), basis.instances(), basis.uploads()),
                rows,
                JvmThread.byWord(blamed.jvmThreads),
                useCases,
                breakdown.outcalls(names.files()).stream().limit(limit).toList(),
                Stream.concat(outcomes.warnings().stream(), DataBasis.warnings(queries).stream())
                        .toList());
    }

    private static void addSamples(SegmentQueries queries, Event event, double total, LongFunction<Sums> sums) {
        String samples = "{sample_sums}" + SegmentQueries.IN_SCOPE;
        String ofEvent = " WHERE event = '" + event.name() + "' AND amount > 0 ";
        queries.each(
                "WITH leaves AS (SELECT DISTINCT stack, leaf FROM {stacks} x),"
                        + " own AS (SELECT leaf, replicate, sum(CAST(amount AS double)) AS y FROM " + samples
                        + "JOIN leaves s ON s.stack = f.stack" + ofEvent + "GROUP BY 1, 2),"
                        + " whole AS (SELECT replicate, sum(y) AS x FROM own GROUP BY 1)"
                        + " SELECT leaf, sum(y), (SELECT sum(x) FROM whole), sum(y * y), sum(x * y), (SELECT sum(x * x) FROM whole)"
                        + " FROM own JOIN whole ON whole.replicate = own.replicate WHERE leaf <> 0 GROUP BY 1",
                row -> {
                    Sums sum = sums.apply(row.getLong(1));
                    sum.self = sum.self.plus(
                            FleetEstimate.ofRatio(row, 2).atMost(1).times(total));
                });
        queries.each(
                "WITH cost AS (SELECT stack, sum(CAST(amount AS double)) AS cost FROM " + samples + ofEvent
                        + "GROUP BY 1),"
                        + " frames AS (SELECT array_distinct(arbitrary(methods)) AS methods, max(cost.cost) AS spent FROM {stacks} s JOIN cost ON cost.stack = s.stack GROUP BY s.stack)"
                        + " SELECT method, sum(spent) FROM frames CROSS JOIN UNNEST(methods) AS t (method) GROUP BY 1",
                row -> sums.apply(row.getLong(1)).inclusive += row.getDouble(2));
    }

    private static Row row(Method method, Sums sums, OwnCosts blamed, IdNames names) {
        FleetEstimate own = blamed.estimate(method);
        Method leaf = blamed.of(method).leaf();
        CallEstimate counted = sums.calls;
        FleetEstimate calls = counted == null ? null : counted.total();
        boolean sampled = sums.self.value() > 0;
        return new Row(
                method.qualifiedName(),
                method.signature(),
                new Blamed(
                        Math.rint(own.value()),
                        whole(own.low()),
                        whole(own.high()),
                        leaf == null || leaf.equals(method) ? null : leaf.qualifiedName(),
                        blamed.of(method).applicationLine(names.files())),
                new Innermost(
                        Math.rint(sums.self.value()),
                        sampled ? whole(sums.self.low()) : null,
                        sampled ? whole(sums.self.high()) : null),
                sums.inclusive,
                new Counted(
                        calls == null ? null : rounded(calls.value()),
                        calls == null ? null : rounded(calls.low()),
                        calls == null ? null : rounded(calls.high()),
                        counted == null ? null : counted.partial()),
                names.files().get(method.owner()),
                sums.line);
    }

    private static @Nullable Double whole(@Nullable Double value) {
        return value == null ? null : Math.rint(value);
    }

    private static @Nullable Long rounded(@Nullable Double value) {
        return value == null ? null : Math.round(value);
    }

    private static Comparator<Row> ranking(Order order) {
        ToDoubleFunction<Row> calls =
                row -> requireNonNullElse(row.counted.calls, 0L).doubleValue();
        ToDoubleFunction<Row> first = switch (order) {
            case OWN -> row -> row.blamed.own;
            case SELF -> row -> row.innermost.self;
            case INCLUSIVE -> Row::inclusive;
            case CALLS -> calls;
        };
        return Comparator.comparingDouble(first)
                .thenComparingDouble(row -> row.innermost.self)
                .thenComparingDouble(Row::inclusive)
                .thenComparingDouble(calls)
                .reversed()
                .thenComparing(Row::method)
                .thenComparing(Row::signature);
    }
}
