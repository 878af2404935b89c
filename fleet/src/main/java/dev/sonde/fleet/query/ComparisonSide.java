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
import dev.sonde.profile.scope.JvmThread;
import java.time.Duration;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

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

    final SegmentQueries queries;
    final DataBasis basis;
    List<Cell> cells = List.of();
    /** By cell number; 0 leaves a cell out. */
    double[] weights = new double[0];

    final UseCaseCosts useCaseCosts = new UseCaseCosts();

    private final Map<String, Map<Stack, Double>> costs = new HashMap<>();

    private String samples = "";
    private String latencies = "";

    ComparisonSide(SegmentQueries queries) {
        this.queries = queries;
        this.basis = DataBasis.of(queries);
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

    /** One run for each replicate that has samples. With {@code timed} it has the latencies and outbound calls too. */
    List<ComparedRun> runs(Event event, boolean timed) {
        String name = "'" + event.name() + "'";
        Map<Long, Stack> stacks = StoredStacks.of(queries, name);
        Map<Stack, Stack> distinct = new HashMap<>();
        IdentityHashMap<Stack, Stack> withoutLines = new IdentityHashMap<>();
        Map<Method, Frame> plain = new HashMap<>();
        stacks.values()
                .forEach(stack -> withoutLines.put(
                        stack,
                        distinct.computeIfAbsent(
                                new Stack(stack.frames().stream()
                                        .map(frame -> plain.computeIfAbsent(
                                                frame.method(), method -> new Frame(method, 0, 0, frame.type())))
                                        .toList()),
                                same -> same)));
        queries.each(
                "SELECT cell, sum(CAST(amount AS double)) FROM " + samples + IN_CELLS + " WHERE event = " + name
                        + " GROUP BY 1 ORDER BY 1",
                row -> useCaseCosts.add(cells.get(row.getInt(1) - 1), weights[row.getInt(1) - 1], row.getDouble(2)));
        Map<InReplicate, Map<Stack, double[]>> stacksByReplicate = new LinkedHashMap<>();
        Map<String, double[]> moments = new HashMap<>();
        queries.each(
                "SELECT cell, stack, sum(samples), sum(CAST(amount AS double)) FROM " + samples + IN_CELLS
                        + " WHERE amount > 0 AND event = " + name + " GROUP BY 1, 2 ORDER BY 1, 2",
                row -> {
                    Cell cell = cells.get(row.getInt(1) - 1);
                    Stack stack = stacks.getOrDefault(row.getLong(2), Stack.EMPTY);
                    double weight = cell.useCase.isEmpty() && JvmThread.GC.ran(stack)
                            ? useCaseCosts.collectorWeight(cell, weights[cell.number])
                            : weights[cell.number];
                    double value = weight * row.getDouble(4);
                    if (value > 0) {
                        costs.computeIfAbsent(cell.useCase, absent -> new IdentityHashMap<>())
                                .merge(stack, value, Double::sum);
                        stacksByReplicate.computeIfAbsent(
                                        new InReplicate(cell.replicate, cell.useCase), absent -> new LinkedHashMap<>())
                                .computeIfAbsent(withoutLines.getOrDefault(stack, stack), absent -> new double[1])[0] += value;
                        double[] sums = moments.computeIfAbsent(cell.useCase, absent -> new double[2]);
                        sums[0] += value;
                        sums[1] += value * value / Math.max(1, row.getDouble(3));
                    }
                });
        // All replicates count in one unit, Kish's effective sample, or pooling their samples would undo the weights.
        Map<Integer, ComparedRunReader> readers = new TreeMap<>();
        stacksByReplicate.forEach((inReplicate, values) -> {
            double[] sums = requireNonNull(moments.get(inReplicate.useCase));
            ComparedRunReader reader =
                    readers.computeIfAbsent(inReplicate.replicate, absent -> new ComparedRunReader(Duration.ZERO));
            values.forEach(
                    (stack, value) -> reader.weighted(event, inReplicate.useCase, stack, value[0], sums[1] / sums[0]));
        });
        for (Cell cell : cells) {
            ComparedRunReader reader = readers.get(cell.replicate);
            if (reader != null && !cell.useCase.isEmpty() && weights[cell.number] > 0) {
                reader.operations(cell.useCase, weights[cell.number] * cell.executions);
            }
        }
        if (timed) {
            addLatencies(readers);
            addOutcalls(readers);
        }
        ProfileInfo info = new ProfileInfo(
                "fleet",
                0,
                0,
                List.of(event),
                Map.of(),
                queries.names().files(),
                List.of(),
                queries.applicationClasses(),
                Set.of());
        return readers.values().stream()
                .map(reader -> reader.finish(queries.scope.describe(), info))
                .toList();
    }

    private void addLatencies(Map<Integer, ComparedRunReader> readers) {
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
                    ComparedRunReader reader = readers.get(cell.replicate);
                    double[] sums = requireNonNull(moments.get(cell.useCase));
                    if (reader != null && !cell.useCase.isEmpty() && weights[cell.number] > 0) {
                        reader.latency(
                                cell.useCase,
                                Math.exp(row.getDouble(2) / Distribution.STEPS_PER_LOG),
                                row.getDouble(3) * weights[cell.number] * sums[0] / sums[1]);
                    }
                });
    }

    private void addOutcalls(Map<Integer, ComparedRunReader> readers) {
        String events = "'sql', 'http'";
        Map<Long, Stack> stacks = new HashMap<>();
        record Sum(Cell cell, Event event, long stack, double calls, double nanos) {}
        List<Sum> sums = queries.list(
                "SELECT cell, event, stack, sum(samples), sum(CAST(amount AS double)) FROM " + samples + IN_CELLS
                        + " WHERE amount > 0 AND event IN (" + events + ") GROUP BY 1, 2, 3 ORDER BY 1, 2, 3",
                row -> new Sum(
                        cells.get(row.getInt(1) - 1),
                        FleetEvents.choose(row.getString(2), List.of()),
                        row.getLong(3),
                        row.getDouble(4),
                        row.getDouble(5)));
        if (!sums.isEmpty()) {
            stacks.putAll(StoredStacks.of(queries, events));
        }
        for (Sum sum : sums) {
            ComparedRunReader reader = readers.get(sum.cell.replicate);
            double weight = weights[sum.cell.number];
            if (reader != null && weight > 0) {
                reader.weighted(
                        sum.event,
                        sum.cell.useCase,
                        stacks.getOrDefault(sum.stack, Stack.EMPTY),
                        weight * sum.nanos,
                        sum.nanos / Math.max(1, sum.calls));
            }
        }
    }

    /** The weighted cost of each stack of a use case, with its lines. */
    Map<Stack, Double> stacks(String useCase) {
        return costs.getOrDefault(useCase, Map.of());
    }
}
