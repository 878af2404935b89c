package dev.sonde.vertical.trace;

import dev.sonde.common.Durations;
import dev.sonde.profile.metric.Timeline;
import dev.sonde.vertical.spec.Expr;
import dev.sonde.vertical.spec.Specification.Assertion;
import dev.sonde.vertical.trace.SpecResult.Verdict;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Decides assertions. One that names an attribute or a metric outside a statistic must hold for each instance or step. */
final class Assertions {
    private final Map<String, List<InstanceRow>> tables;
    private final List<Timeline> timelines;
    private final Map<String, Double> totals;
    private final Map<Expr, Double> aggregates = new LinkedHashMap<>();

    /** One instance or step. */
    private record Case(double seconds, double weight, Function<Expr, Object> leaves) {}

    Assertions(Map<String, List<InstanceRow>> tables, List<Timeline> timelines, Map<String, Double> totals) {
        this.tables = tables;
        this.timelines = timelines;
        this.totals = totals;
    }

    Verdict decide(Assertion assertion) {
        Expr condition = assertion.condition();
        aggregates.clear();
        condition.parts(false).forEach(part -> {
            if (part instanceof Expr.Aggregate aggregate) {
                aggregates.put(aggregate, valueOf(aggregate));
            }
        });
        Optional<String> owner = condition.fields(false).map(Expr.Field::owner).findFirst();
        if (owner.isEmpty() && condition.parts(false).noneMatch(Expr.Reading.class::isInstance)) {
            double truth = condition.number(leaf -> aggregates.getOrDefault(leaf, Double.NaN));
            String values = aggregates.entrySet().stream()
                    .map(one -> ((Expr.Aggregate) one.getKey()).function() + " is " + plain(one.getValue()))
                    .collect(Collectors.joining(", "));
            return verdict(assertion, Double.isNaN(truth) ? "undecided" : truth == 1 ? "held" : "failed", values);
        }
        long decided = 0;
        long failed = 0;
        double firstSeconds = 0;
        for (Iterator<Case> all = cases(owner.orElse("")).iterator(); all.hasNext(); ) {
            Case one = all.next();
            double truth = condition.number(leaf -> leaf instanceof Expr.Aggregate
                    ? aggregates.getOrDefault(leaf, Double.NaN)
                    : one.leaves.apply(leaf));
            decided += Double.isNaN(truth) ? 0 : 1;
            if (truth == 0 && failed++ == 0) {
                firstSeconds = one.seconds;
            }
        }
        if (decided == 0) {
            return verdict(
                    assertion,
                    "undecided",
                    "nothing was measured that it applies to; to allow that, assert that a count is 0");
        }
        String failures = "for " + failed + " of " + decided + ", first at " + Durations.format(1e3 * firstSeconds);
        return failed == 0 ? verdict(assertion, "held", "for all " + decided) : verdict(assertion, "failed", failures);
    }

    static Verdict verdict(Assertion assertion, String outcome, String detail) {
        return new Verdict(assertion.text(), assertion.line(), outcome, detail);
    }

    private static String plain(double value) {
        return Double.isNaN(value)
                ? "of no values"
                : String.format(
                        Locale.ROOT, Math.abs(value) >= 1000 || value == Math.rint(value) ? "%,.0f" : "%.3g", value);
    }

    private double valueOf(Expr.Aggregate aggregate) {
        boolean sum = aggregate.function().equals("sum");
        if (sum && aggregate.of() instanceof Expr.Reading reading && totals.containsKey(reading.metric())) {
            return totals.get(reading.metric());
        }
        // Rates are per second, so their sum over time is an integral.
        double[] values = Statistic.sorted(cases(aggregate.owner())
                .mapToDouble(one -> (sum ? one.weight : 1) * aggregate.of().number(one.leaves)));
        if (aggregate.function().equals("count")) {
            return aggregate.of().type() != Expr.Type.TRUTH
                            || cases(aggregate.owner()).findAny().isEmpty()
                    ? values.length
                    : Statistic.of("sum", values);
        }
        return Statistic.of(aggregate.function(), values);
    }

    private Stream<Case> cases(String owner) {
        return owner.isEmpty()
                ? timelines.stream()
                        .flatMap(timeline -> IntStream.range(0, timeline.size())
                                .mapToObj(step ->
                                        new Case(timeline.seconds(step), timeline.seconds(1), inStep(timeline, step))))
                : tables.getOrDefault(owner, List.of()).stream()
                        .map(row -> new Case(row.timeNanos / 1e9, 1, leaf -> row.values[((Expr.Field) leaf).index()]));
    }

    static Function<Expr, Object> inStep(Timeline timeline, int step) {
        return leaf -> timeline.find(((Expr.Reading) leaf).metric())
                .map(series -> series.at(step))
                .orElse(Double.NaN);
    }
}
