package dev.sonde.profile.metric;

import dev.sonde.profile.Setup;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The metrics of one JVM on one clock, in equal steps from the start of its recording. */
public final class Timeline {
    private final Setup setup;
    private final long stepNanos;
    private final int size;
    private final List<Series> all;
    private final Map<String, Series> byName = new HashMap<>();

    /** Ratios are computed from their operands. */
    public Timeline(Setup setup, long stepNanos, int size, List<Series> measured) {
        this.setup = setup;
        this.stepNanos = stepNanos;
        this.size = size;
        List<Series> series = new ArrayList<>(measured);
        series.removeIf(one -> one.metric().kind() == Metric.Kind.RATIO);
        series.stream().filter(one -> one.thread() == 0).forEach(one -> byName.put(one.name(), one));
        MetricCatalogue.all().stream()
                .filter(metric -> metric.kind() == Metric.Kind.RATIO)
                .forEach(ratio -> addRatios(ratio, series));
        List<String> order = MetricCatalogue.names();
        series.sort(Comparator.comparingInt(
                        (Series one) -> order.indexOf(one.metric().name()))
                .thenComparing(Series::name));
        all = List.copyOf(series);
    }

    private void addRatios(Metric ratio, List<Series> series) {
        for (Series above : List.copyOf(series)) {
            Series below = byName.get(ratio.operands().get(1) + (above.part().isEmpty() ? "" : ":" + above.part()));
            if (above.metric().name().equals(ratio.operands().get(0)) && above.thread() == 0 && below != null) {
                double[] values = IntStream.range(0, size)
                        .mapToDouble(step -> below.at(step) > 0 ? above.at(step) / below.at(step) : Double.NaN)
                        .toArray();
                Series quotient = new Series(ratio, 0, above.part(), values);
                series.add(quotient);
                byName.put(quotient.name(), quotient);
            }
        }
    }

    public Setup setup() {
        return setup;
    }

    public long stepNanos() {
        return stepNanos;
    }

    public int size() {
        return size;
    }

    public double seconds(int step) {
        return step * (double) stepNanos / 1e9;
    }

    /** In the catalogue's order. */
    public List<Series> all() {
        return all;
    }

    /** By {@link Series#name}. Threads' series are not found this way, since their names repeat. */
    public Optional<Series> find(String name) {
        return Optional.ofNullable(byName.get(name));
    }

    public Timeline with(List<Series> more) {
        return new Timeline(
                setup,
                stepNanos,
                size,
                Stream.concat(all.stream(), more.stream()).toList());
    }

    /** The same without the executions of these use cases, in the totals too. Totals that have no parts are left out. */
    public Timeline without(Set<String> useCases) {
        List<Series> kept = new ArrayList<>();
        for (Series series : all) {
            String metric = series.metric().name();
            if (metric.equals("framework.http.time") || metric.equals("framework.http.requests")) {
                continue;
            }
            if (!metric.equals(Metric.TIME) && !metric.equals(Metric.THROUGHPUT)) {
                kept.add(series);
            } else if (series.isWhole()) {
                kept.add(less(
                        series,
                        useCases.stream()
                                .flatMap(name -> find(metric + ":" + name).stream())
                                .toList()));
            } else if (!useCases.contains(series.part())) {
                kept.add(series);
            }
        }
        return useCases.isEmpty() ? this : new Timeline(setup, stepNanos, size, kept);
    }

    private Series less(Series whole, List<Series> parts) {
        return whole.with(size, step -> {
            double rest = whole.at(step)
                    - parts.stream().mapToDouble(part -> part.at(step)).sum();
            // What rounding leaves of the whole is no execution.
            return rest < 1e-6 * whole.at(step) ? 0 : rest;
        });
    }

    /** The same in steps that are {@code factor} times as long. */
    public Timeline coarser(int factor) {
        int fewer = (size + factor - 1) / factor;
        if (factor == 1) {
            return this;
        }
        Stream<Series> means =
                all.stream().map(one -> one.with(fewer, step -> one.mean(factor * step, factor * (step + 1))));
        return new Timeline(setup, factor * stepNanos, fewer, means.toList());
    }
}
