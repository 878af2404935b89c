package dev.sonde.fleet.query;

import static java.util.Objects.requireNonNull;

import dev.sonde.profile.Method;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The model of one use case. Low and high are 95% intervals from the variation between instances.
 *
 * @param steps those on which executions differ come first
 * @param together pairs of those steps that depend on each other, the earlier one first
 * @param paths the likeliest sequences of them
 */
public record Usage(
        String useCase,
        long count,
        long instances,
        List<Step> steps,
        List<Together> together,
        List<Way> paths,
        List<String> warnings) {
    private static final int BRANCHES = 40;
    private static final int LISTED = 200;
    private static final int PATHS = 12;
    /** A step this close to never or always tells no paths apart. */
    private static final double RARE = 0.01;

    private static final double DEPENDENT = 0.05;

    /** A method, the probability that an execution calls it, and its calls in an average execution. */
    public record Step(
            String method,
            String signature,
            double probability,
            @Nullable Double low,
            @Nullable Double high,
            double calls,
            List<Caller> callers) {}

    /** The share is of the stacks that were taken. */
    public record Caller(String method, double share) {}

    /**
     * Two steps.
     *
     * @param probability of {@code then} in an execution that has {@code first}
     * @param reverse of {@code first} in an execution that has {@code then}
     * @param nested whether stacks show {@code then} only beneath {@code first}
     */
    public record Together(
            String first,
            String then,
            double probability,
            @Nullable Double low,
            @Nullable Double high,
            double reverse,
            boolean nested) {}

    /** A path through the use case. */
    public record Way(List<String> steps, double probability) {}

    static Usage of(SegmentQueries queries, String useCase) {
        DataBasis basis = DataBasis.of(queries);
        long count = queries.list("SELECT sum(executions) FROM g", row -> row.getLong(1))
                .get(0);
        Callers callers = new Callers(queries);
        Map<Long, Step> steps = steps(queries, callers, Math.max(1, (double) count));
        List<Long> ids = branches(steps);
        List<String> names =
                ids.stream().map(id -> requireNonNull(steps.get(id)).method).toList();
        StepPairs pairs = new StepPairs(ids.stream().map(steps::get).toList(), callers.nesting(names));
        pairs.measure(queries, ids);
        List<Together> together = new ArrayList<>();
        int unknown = 0;
        List<Integer> order = pairs.inOrder();
        for (int i = 0; i < order.size(); i++) {
            for (int then : order.subList(i + 1, order.size())) {
                int first = order.get(i);
                FleetEstimate given = pairs.estimate(first, then);
                if (given == null) {
                    unknown++;
                } else if (Math.abs(given.value() - pairs.probability[then])
                                > DEPENDENT * Math.min(1, 4 * pairs.probability[then])
                        && !within(given, pairs.probability[then])) {
                    together.add(new Together(
                            names.get(first),
                            names.get(then),
                            given.value(),
                            given.low(),
                            given.high(),
                            pairs.given(then, first),
                            pairs.nested[first][then]));
                }
            }
        }
        together.sort(Comparator.comparingDouble(pair -> -pair.probability * pair.reverse));
        List<String> warnings = DataBasis.warnings(queries);
        if (unknown > 0) {
            warnings.add(
                    unknown
                            + " pairs of steps were never in one slice, and the paths take them as independent. Collect for longer, or raise the slice.");
        }
        return new Usage(
                useCase,
                count,
                basis.instances(),
                Stream.concat(order.stream().map(ids::get), steps.keySet().stream())
                        .distinct()
                        .map(steps::get)
                        .limit(LISTED)
                        .toList(),
                together.stream().limit(LISTED).toList(),
                UsagePaths.of(pairs).stream()
                        .filter(partial -> partial.probability() >= RARE / 10 && !ids.isEmpty())
                        .limit(PATHS)
                        .map(partial ->
                                new Way(partial.steps().stream().map(names::get).toList(), partial.probability()))
                        .toList(),
                warnings);
    }

    private static boolean within(FleetEstimate estimate, double value) {
        return estimate.low() != null && estimate.high() != null && estimate.low() <= value && value <= estimate.high();
    }

    /** The likeliest first. */
    private static Map<Long, Step> steps(SegmentQueries queries, Callers callers, double executions) {
        Map<Long, CallEstimate> calls = CallEstimate.of(queries, "calls", null);
        List<Map.Entry<Long, Step>> steps = new ArrayList<>();
        CallEstimate.of(queries, "hits", null).forEach((id, hits) -> {
            Method method = queries.names().method(id);
            FleetEstimate share = hits.total().times(1 / executions).atMost(1);
            steps.add(Map.entry(
                    id,
                    new Step(
                            method.qualifiedName(),
                            method.signature(),
                            share.value(),
                            share.low(),
                            share.high(),
                            requireNonNull(calls.get(id)).total().value() / executions,
                            callers.of(method.qualifiedName()))));
        });
        steps.sort(Map.Entry.<Long, Step>comparingByValue(
                Comparator.comparingLong((Step step) -> -Math.round(1e9 * step.probability))
                        .thenComparing(Step::method)
                        .thenComparing(Step::signature)));
        Map<Long, Step> sorted = new LinkedHashMap<>();
        steps.forEach(step -> sorted.put(step.getKey(), step.getValue()));
        return sorted;
    }

    /** Where there are too many, those that merely follow from their caller go first. */
    private static List<Long> branches(Map<Long, Step> steps) {
        Map<String, Double> byName =
                steps.values().stream().collect(Collectors.toMap(Step::method, Step::probability, Math::max));
        List<Map.Entry<Long, Step>> uncertain = steps.entrySet().stream()
                .filter(step -> step.getValue().probability > RARE && step.getValue().probability < 1 - RARE)
                .toList();
        Predicate<Step> implied = step -> step.callers.stream()
                .anyMatch(caller -> !caller.method.equals(step.method)
                        && Math.abs(byName.getOrDefault(caller.method, 0.0) / step.probability - 1) < 0.1);
        return uncertain.stream()
                .filter(step -> uncertain.size() <= BRANCHES / 4 || !implied.test(step.getValue()))
                .sorted(Map.Entry.comparingByValue(Comparator.comparing((Step step) -> step.callers.isEmpty())
                        .thenComparingLong(step -> Math.round(1e9 * Math.abs(step.probability - 0.5)))))
                .limit(BRANCHES)
                .map(Map.Entry::getKey)
                .toList();
    }
}
