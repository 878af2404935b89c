package dev.sonde.fleet.query;

import static java.util.Objects.requireNonNull;

import dev.sonde.diff.ComparedRun;
import dev.sonde.diff.ComparedRunReader;
import dev.sonde.diff.Distribution;
import dev.sonde.fleet.store.JvmAgeClasses;
import dev.sonde.profile.Event;
import dev.sonde.profile.Frame;
import dev.sonde.profile.Method;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.Stack;
import dev.sonde.profile.Statuses;
import dev.sonde.profile.scope.JvmThread;
import java.time.Duration;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One side of a comparison, cut into cells: one use case, under one set of conditions, in one replicate. */
final class ComparisonSide {
    /** More would slow the comparison and hardly sharpen it. */
    private static final int REPLICATES = 16;

    private static final String IN_CELLS =
            " f JOIN cells g ON f.upload = g.upload AND f.segment = g.segment AND f.part = g.part";

    record Cell(int number, String useCase, String machine, String cohort, int age, int replicate, double executions) {
        /** Class 0 is an unknown age. */
        boolean isYoungerThan(int other) {
            return age > 0 && age < other;
        }
    }

    private record InReplicate(int replicate, String useCase) {}

    /** The samples of one stack in one cell, before weighting. */
    private record Sum(Cell cell, Event event, Stack stack, double samples, double amount) {}

    final SegmentQueries queries;
    final DataBasis basis;
    final FleetOutcomes outcomes;
    List<Cell> cells = List.of();
    /** By cell number; 0 leaves a cell out. */
    double[] weights = new double[0];

    final UseCaseCosts useCaseCosts = new UseCaseCosts();

    /** By replicate. */
    private final Map<Integer, ComparedRunReader> readers = new TreeMap<>();

    private Map<Long, Stack> stacks = Map.of();
    private Map<String, Map<Stack, Double>> costs = Map.of();

    private Map<String, String> renamed = Map.of();
    private Map<String, List<String>> storedNames = Map.of();
    private String samples = "";
    private String latencies = "";

    ComparisonSide(SegmentQueries queries) {
        this.queries = queries;
        this.basis = DataBasis.of(queries);
        this.outcomes = FleetOutcomes.of(queries);
    }

    /** @param byUpload whether stretches of time must stand in for instances */
    void cut(boolean byUpload) {
        samples = byUpload ? "{samples}" : "{sample_sums}";
        latencies = byUpload ? "{latencies}" : "{latency_sums}";
        IdNames names = queries.names();
        queries.define(
                "aged",
                "SELECT upload, segment, part, executions, use_case, hardware, processors, jdk, cohort, %s AS age, %s %% %d AS pile FROM g"
                        .formatted(
                                JvmAgeClasses.CLASS,
                                byUpload ? "dense_rank() OVER (ORDER BY upload)" : "replicate",
                                REPLICATES));
        queries.define(
                "kinds",
                "SELECT use_case, hardware, processors, jdk, cohort, age, pile, sum(executions) AS executions,"
                        + " row_number() OVER (ORDER BY use_case, hardware, processors, jdk, cohort, age, pile) AS cell FROM aged GROUP BY 1, 2, 3, 4, 5, 6, 7");
        queries.define(
                "cells",
                "SELECT upload, segment, part, cell FROM aged JOIN kinds USING (use_case, hardware, processors, jdk, cohort, age, pile)");
        cells = queries.list(
                "SELECT cell, use_case, hardware, processors, jdk, cohort, age, pile, executions FROM kinds ORDER BY 1",
                row -> new Cell(
                        row.getInt(1) - 1,
                        names.useCase(row.getString(2)),
                        row.getString(3) + " with " + row.getInt(4) + " processors and " + row.getString(5),
                        row.getString(6),
                        row.getInt(7),
                        row.getInt(8),
                        row.getDouble(9)));
        weights = new double[cells.size()];
    }

    /** As they are stored, until {@link #rename}. */
    Set<String> useCases() {
        return cells.stream().map(Cell::useCase).collect(Collectors.toSet());
    }

    /** Gives use cases the names under which they are compared. */
    void rename(Map<String, String> names) {
        renamed = names;
        storedNames = useCases().stream().collect(Collectors.groupingBy(this::compared));
        cells = cells.stream()
                .map(cell -> new Cell(
                        cell.number,
                        compared(cell.useCase),
                        cell.machine,
                        cell.cohort,
                        cell.age,
                        cell.replicate,
                        cell.executions))
                .toList();
    }

    private String compared(String useCase) {
        return renamed.getOrDefault(useCase, useCase);
    }

    /** The names under which a compared use case is stored. */
    List<String> storedNames(String useCase) {
        return storedNames.getOrDefault(useCase, List.of());
    }

    Set<String> partial() {
        return outcomes.partial().stream().map(this::compared).collect(Collectors.toSet());
    }

    /**
     * One run for each replicate that has samples of the first of the events, which is the one that is compared. With
     * {@code timed} it has the latencies and outbound calls too.
     */
    List<ComparedRun> runs(List<Event> sampled, boolean timed, Set<String> partial) {
        List<Event> outcalls = timed ? List.of(Event.SQL, Event.HTTP) : List.of();
        stacks = StoredStacks.of(
                queries,
                FleetEvents.inSql(
                        Stream.concat(sampled.stream(), outcalls.stream()).toList()));
        queries.each(
                "SELECT cell, sum(CAST(amount AS double)) FROM " + samples + IN_CELLS + " WHERE event = '"
                        + sampled.get(0).name() + "' GROUP BY 1 ORDER BY 1",
                row -> useCaseCosts.add(cells.get(row.getInt(1) - 1), weights[row.getInt(1) - 1], row.getDouble(2)));
        costs = addSamples(sampled.get(0));
        Set<Integer> compared = Set.copyOf(readers.keySet());
        sampled.stream().skip(1).forEach(this::addSamples);
        readers.keySet().retainAll(compared);
        cells.stream()
                .filter(cell -> !cell.useCase.isEmpty())
                .forEach(cell -> readerOf(cell)
                        .ifPresent(reader -> reader.operations(cell.useCase, weights[cell.number] * cell.executions)));
        addStatuses();
        if (timed) {
            addLatencies();
            eachSum(outcalls, this::addOutcall);
        }
        ProfileInfo info = new ProfileInfo(
                "fleet",
                0,
                0,
                sampled,
                Map.of(),
                queries.names().files(),
                List.of(),
                queries.applicationClasses(),
                partial);
        return readers.values().stream()
                .map(reader -> reader.finish(queries.scope.describe(), info))
                .toList();
    }

    /** Empty if the cell is left out, or its replicate has no samples. */
    private Optional<ComparedRunReader> readerOf(Cell cell) {
        return Optional.ofNullable(weights[cell.number] > 0 ? readers.get(cell.replicate) : null);
    }

    private void eachSum(List<Event> events, Consumer<Sum> visitor) {
        queries.each(
                "SELECT cell, event, stack, sum(samples), sum(CAST(amount AS double)) FROM " + samples + IN_CELLS
                        + " WHERE amount > 0 AND event IN (" + FleetEvents.inSql(events)
                        + ") GROUP BY 1, 2, 3 ORDER BY 1, 2, 3",
                row -> visitor.accept(new Sum(
                        cells.get(row.getInt(1) - 1),
                        FleetEvents.choose(row.getString(2), List.of()),
                        stacks.getOrDefault(row.getLong(3), Stack.EMPTY),
                        row.getDouble(4),
                        row.getDouble(5))));
    }

    /** The runs get the stacks without their lines. Returns the weighted cost of each with its lines, by use case. */
    private Map<String, Map<Stack, Double>> addSamples(Event event) {
        Map<String, Map<Stack, Double>> withLines = new HashMap<>();
        Map<InReplicate, Map<Stack, Double>> byReplicate = new LinkedHashMap<>();
        Map<String, double[]> moments = new HashMap<>();
        UnaryOperator<Stack> withoutLines = lineRemover();
        eachSum(List.of(event), sum -> {
            Cell cell = sum.cell;
            double weight = cell.useCase.isEmpty() && JvmThread.GC.ran(sum.stack)
                    ? useCaseCosts.collectorWeight(cell, weights[cell.number])
                    : weights[cell.number];
            double value = weight * sum.amount;
            if (value > 0) {
                withLines
                        .computeIfAbsent(cell.useCase, absent -> new IdentityHashMap<>())
                        .merge(sum.stack, value, Double::sum);
                byReplicate
                        .computeIfAbsent(new InReplicate(cell.replicate, cell.useCase), absent -> new LinkedHashMap<>())
                        .merge(withoutLines.apply(sum.stack), value, Double::sum);
                double[] sums = moments.computeIfAbsent(cell.useCase, absent -> new double[2]);
                sums[0] += value;
                sums[1] += value * value / Math.max(1, sum.samples);
            }
        });
        // All replicates count in one unit, Kish's effective sample, or pooling their samples would undo the weights.
        byReplicate.forEach((in, values) -> {
            double[] sums = requireNonNull(moments.get(in.useCase));
            ComparedRunReader reader =
                    readers.computeIfAbsent(in.replicate, absent -> new ComparedRunReader(Duration.ZERO));
            values.forEach((stack, value) -> reader.weighted(event, in.useCase, stack, value, sums[1] / sums[0]));
        });
        return withLines;
    }

    /** Equal results are one object, and so are equal frames, which saves memory. */
    private static UnaryOperator<Stack> lineRemover() {
        Map<Method, Frame> frames = new HashMap<>();
        UnaryOperator<Frame> plain =
                frame -> frames.computeIfAbsent(frame.method(), method -> new Frame(method, 0, 0, frame.type()));
        Map<Stack, Stack> distinct = new HashMap<>();
        IdentityHashMap<Stack, Stack> known = new IdentityHashMap<>();
        return stack -> known.computeIfAbsent(
                stack,
                absent -> distinct.computeIfAbsent(
                        new Stack(stack.frames().stream().map(plain).toList()), same -> same));
    }

    private void addStatuses() {
        queries.each("SELECT cell, " + FleetOutcomes.SUMS + " FROM {outcomes}" + IN_CELLS + " GROUP BY 1", row -> {
            Cell cell = cells.get(row.getInt(1) - 1);
            Statuses statuses = FleetOutcomes.read(row, 2);
            readerOf(cell).ifPresent(reader -> reader.statuses(cell.useCase, statuses));
        });
    }

    private void addLatencies() {
        // Weights must not make the executions seem more than they were.
        Map<String, double[]> moments = new HashMap<>();
        for (Cell cell : cells) {
            double[] sums = moments.computeIfAbsent(cell.useCase, absent -> new double[2]);
            sums[0] += weights[cell.number] * cell.executions;
            sums[1] += weights[cell.number] * weights[cell.number] * cell.executions;
        }
        queries.each(
                "SELECT cell, round(ln(nanos) * " + Distribution.STEPS_PER_LOG + "), sum(executions) FROM " + latencies
                        + IN_CELLS + " WHERE nanos > 0 GROUP BY 1, 2 ORDER BY 1, 2",
                row -> {
                    Cell cell = cells.get(row.getInt(1) - 1);
                    double[] sums = requireNonNull(moments.get(cell.useCase));
                    double nanos = Math.exp(row.getDouble(2) / Distribution.STEPS_PER_LOG);
                    double count = row.getDouble(3) * weights[cell.number] * sums[0] / sums[1];
                    if (!cell.useCase.isEmpty()) {
                        readerOf(cell).ifPresent(reader -> reader.latency(cell.useCase, nanos, count));
                    }
                });
    }

    private void addOutcall(Sum sum) {
        double nanos = weights[sum.cell.number] * sum.amount;
        double nanosEach = sum.amount / Math.max(1, sum.samples);
        readerOf(sum.cell)
                .ifPresent(reader -> reader.weighted(sum.event, sum.cell.useCase, sum.stack, nanos, nanosEach));
    }

    /** The weighted cost of each stack of a use case, with its lines. */
    Map<Stack, Double> stacks(String useCase) {
        return costs.getOrDefault(useCase, Map.of());
    }
}
