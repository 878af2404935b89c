package dev.sonde.vertical.trace;

import dev.sonde.common.Durations;
import dev.sonde.common.InputException;
import dev.sonde.common.Setting;
import dev.sonde.common.Spelling;
import dev.sonde.profile.Event;
import dev.sonde.profile.Occurrences;
import dev.sonde.profile.metric.Metric;
import dev.sonde.profile.metric.Series;
import dev.sonde.profile.metric.Timeline;
import dev.sonde.vertical.spec.Expr;
import dev.sonde.vertical.spec.Specification;
import dev.sonde.vertical.spec.Specification.Attribute;
import dev.sonde.vertical.spec.Specification.EventType;
import dev.sonde.vertical.spec.Specification.IntervalType;
import dev.sonde.vertical.spec.Specification.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A specification's events and intervals in all JVMs of a recording, and the metrics that it computes. */
public final class Evaluation {
    private static final int COMMONEST = 5;

    private final Specification spec;
    private final List<JvmTrace> traces;
    private final MissingMeasurements missing;
    private final Map<String, List<InstanceRow>> tables = new HashMap<>();
    private final Map<String, Long> unended = new HashMap<>();
    private final List<Timeline> timelines;
    private final Timeline timeline;

    /** The first timeline is the one that is shown. */
    Evaluation(List<JvmTrace> traces, List<Timeline> measured, Set<String> partialUseCases) {
        this.traces = traces;
        spec = traces.get(0).spec;
        missing = new MissingMeasurements(spec, traces, measured.get(0), partialUseCases);
        traces.forEach(this::addRows);
        timelines = measured.stream().map(this::withComputed).toList();
        timeline = timelines
                .get(0)
                .with(spec.intervals().stream()
                        .flatMap(interval -> means(interval, measured.get(0)))
                        .toList());
    }

    private Timeline withComputed(Timeline measured) {
        Timeline all = measured;
        for (Map.Entry<String, Expr> metric : spec.computed().entrySet()) {
            Timeline known = all;
            if (missing.of(metric.getKey()).isEmpty()) {
                double[] values = new double[known.size()];
                Arrays.setAll(values, step -> metric.getValue().number(Assertions.inStep(known, step)));
                all = known.with(List.of(series(metric.getKey(), "A computed metric", values)));
            }
        }
        return all;
    }

    private void addRows(JvmTrace trace) {
        Map<String, List<InstanceRow>> own = new HashMap<>();
        spec.events().forEach(event -> own.put(event.name(), EventRows.of(trace, event)));
        for (IntervalType interval : spec.intervals()) {
            IntervalRows paired = new IntervalRows(
                    interval,
                    own.getOrDefault(interval.start().name(), List.of()),
                    own.getOrDefault(interval.end().name(), List.of()));
            own.put(interval.name(), paired.rows);
            unended.merge(interval.name(), paired.unended(), Long::sum);
        }
        own.forEach((name, rows) ->
                tables.computeIfAbsent(name, absent -> new ArrayList<>()).addAll(rows));
    }

    /** Each number of an interval as a metric: its mean over the intervals that began in a step. */
    private Stream<Series> means(IntervalType interval, Timeline clock) {
        return declared(interval)
                .filter(i -> interval.attributes().get(i).type() != Expr.Type.TEXT
                        && missing.of(interval, i).isEmpty())
                .mapToObj(i -> mean(interval, i, clock));
    }

    private Series mean(IntervalType interval, int attribute, Timeline clock) {
        double[] sums = new double[clock.size()];
        int[] counts = new int[sums.length];
        for (InstanceRow row : rows(interval)) {
            long step = row.timeNanos / clock.stepNanos();
            if (step >= 0
                    && step < sums.length
                    && row.values[attribute] instanceof Double value
                    && Double.isFinite(value)) {
                sums[(int) step] += value;
                counts[(int) step]++;
            }
        }
        Arrays.setAll(sums, step -> sums[step] / counts[step]);
        String name =
                interval.name() + "." + interval.attributes().get(attribute).name();
        return series(name, "Mean over the intervals that began", sums);
    }

    private static Series series(String name, String description, double[] values) {
        String unit = name.endsWith(".duration") ? Event.NANOSECONDS : "count";
        Metric metric = new Metric(name, Metric.Kind.LEVEL, unit, Metric.SPECIFIED, "extra", "", description);
        return new Series(metric, 0, "", values);
    }

    /** The recording's metrics, with those of the specification. */
    Timeline timeline() {
        return timeline;
    }

    /** The moments of each event that marks the program's own progress. */
    Map<String, List<Long>> moments() {
        return spec.events().stream()
                .filter(EventType::atMethod)
                .collect(Collectors.toMap(
                        EventType::name,
                        event -> rows(event).stream().map(row -> row.timeNanos).toList()));
    }

    /** Events that were lost, or not {@code allRead}, leave the assertions undecided. */
    SpecResult result(boolean allRead) {
        boolean complete = allRead
                && traces.stream()
                        .allMatch(trace -> trace.events(Occurrences.LOSS).isEmpty());
        List<String> warnings = new ArrayList<>();
        String switches = null;
        for (EventType event : spec.events()) {
            if (event.origin() == Specification.Origin.SWITCH) {
                String cause = traces.get(0).setup.unavailable().get(Occurrences.SWITCH);
                switches = cause == null ? "kernel" : "slices";
                if (cause != null) {
                    warnings.add(
                            event.name() + " is a time slice of each thread, one for each tick, since " + cause + ".");
                }
            }
            if (event.atMethod() && count(event) == 0) {
                warnings.add(
                        "No call of " + event.subject()
                                + " was seen. Check the name; it must be the class that has the method's code, with $ before a nested class.");
            }
            boolean unchecked = event.origin() == Specification.Origin.API
                    || (event.origin() == Specification.Origin.FLIGHT
                            && !event.subject().startsWith("jdk."));
            if (unchecked && count(event) == 0) {
                warnings.add("No event " + event.subject() + " was seen. Check the name"
                        + (event.onThread() ? "." : "; the JDK's own begin with jdk."));
            }
        }
        if (timeline.stepNanos() > timeline.setup().tickNanos()) {
            warnings.add("The recording is so long that metrics are judged by their means over "
                    + Durations.format(1e3 * timeline.seconds(1)) + ", not in each tick.");
        }
        Map<String, Double> totals = new HashMap<>();
        traces.forEach(trace -> trace.totals.forEach((metric, total) -> totals.merge(metric, total, Double::sum)));
        Assertions assertions = new Assertions(tables, timelines, totals);
        return new SpecResult(
                spec.name(),
                switches,
                spec.events().stream().map(this::summary).toList(),
                spec.intervals().stream().map(this::summary).toList(),
                spec.computed().keySet().stream().map(this::summary).toList(),
                spec.assertions().stream()
                        .map(assertion -> decide(assertion, assertions, complete))
                        .toList(),
                warnings);
    }

    private SpecResult.Verdict decide(Specification.Assertion assertion, Assertions assertions, boolean complete) {
        Optional<String> gap = missing.of(assertion.condition());
        return gap.isPresent() || !complete
                ? Assertions.verdict(assertion, "undecided", gap.orElse("some events or readings were lost"))
                : assertions.decide(assertion);
    }

    private long count(Table table) {
        return Math.max(
                rows(table).size(),
                traces.stream().mapToLong(trace -> trace.count(table.name())).sum());
    }

    private SpecResult.Table summary(Table table) {
        String gap = missing.of(table.name()).orElse(null);
        return gap != null
                ? new SpecResult.Table(table.name(), null, null, gap, List.of())
                : new SpecResult.Table(
                        table.name(),
                        count(table),
                        unended.get(table.name()),
                        null,
                        declared(table).mapToObj(i -> summary(table, i)).toList());
    }

    private SpecResult.Column summary(Table table, int index) {
        Attribute attribute = table.attributes().get(index);
        Optional<String> gap = missing.of(table, index);
        List<InstanceRow> rows = gap.isPresent()
                ? List.of()
                : rows(table).stream()
                        .filter(row -> !row.values[index].equals(Double.NaN))
                        .toList();
        long interpolated =
                rows.stream().filter(row -> row.isInterpolated(index)).count();
        if (attribute.type() != Expr.Type.TEXT) {
            double[] values = Statistic.sorted(rows.stream().mapToDouble(row -> (Double) row.values[index]));
            return new SpecResult.Column(
                    attribute.name(), gap.orElse(null), rows.size(), interpolated, Statistic.all(values, 1), null);
        }
        Map<String, Long> counts = new TreeMap<>();
        rows.forEach(row -> counts.merge(row.values[index].toString(), 1L, Long::sum));
        Map<String, Long> commonest = new LinkedHashMap<>();
        counts.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(COMMONEST)
                .forEachOrdered(entry -> commonest.put(entry.getKey(), entry.getValue()));
        return new SpecResult.Column(attribute.name(), gap.orElse(null), rows.size(), interpolated, null, commonest);
    }

    private SpecResult.Column summary(String computed) {
        double[] values = Statistic.sorted(timeline.find(computed).stream().flatMapToDouble(Series::stream));
        SpecResult.Statistics statistics = Statistic.all(values, timeline.seconds(1));
        return new SpecResult.Column(computed, missing.of(computed).orElse(null), values.length, 0, statistics, null);
    }

    /** The instances of an event or interval, after a row of headings. The last cell names the interpolated ones. */
    public Stream<List<Object>> instances(String name) {
        List<String> names = Stream.concat(spec.events().stream(), spec.intervals().stream())
                .map(Table::name)
                .toList();
        if (!names.contains(name)) {
            throw new InputException("The specification has no event or interval '" + name + "'."
                    + Spelling.suggestion(name, names) + " It has: " + String.join(", ", names) + ".");
        }
        Table table = spec.table(name);
        if (table instanceof EventType event && !spec.traces(event)) {
            throw new InputException(
                    name + " was only counted. Give it an attribute to have it traced, or see its counts with "
                            + Setting.TABLE + " metrics.");
        }
        List<String> headings = table.attributes().stream().map(Attribute::name).toList();
        return Stream.concat(
                Stream.of(withLast(headings, "interpolated")),
                rows(table).stream()
                        .map(row -> withLast(
                                Arrays.asList(row.values),
                                declared(table)
                                        .filter(row::isInterpolated)
                                        .mapToObj(headings::get)
                                        .collect(Collectors.joining(" ")))));
    }

    private static List<Object> withLast(List<?> cells, String last) {
        return Stream.<Object>concat(cells.stream(), Stream.of(last)).toList();
    }

    private List<InstanceRow> rows(Table table) {
        return tables.getOrDefault(table.name(), List.of());
    }

    private static IntStream declared(Table table) {
        return IntStream.range(Attribute.BUILT_IN.size(), table.attributes().size());
    }
}
