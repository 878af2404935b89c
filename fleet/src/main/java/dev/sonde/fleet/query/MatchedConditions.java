package dev.sonde.fleet.query;

import dev.sonde.common.InputException;
import dev.sonde.fleet.store.JvmAgeClasses;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Weights two sides so that they ran under the same conditions: each use case on the same machines, for the same
 * cohorts, in JVMs of the same age, and as often as it runs after the change. Conditions that only one side had are left out.
 *
 * @param machines false if the sides have no kind of machine in common, as {@code cohorts} and {@code ages} are for theirs
 */
record MatchedConditions(ComparisonSide before, ComparisonSide after, boolean machines, boolean cohorts, boolean ages) {
    private static final double NOTABLE = 0.2;
    private static final double WARM_UP_SHARE = 0.25;

    /**
     * The strictest matching under which the sides overlap. Cohorts are dropped from it first, then machines, and the
     * JVMs' age last, since that changes the cost of single methods most.
     */
    static MatchedConditions of(ComparisonSide before, ComparisonSide after) {
        return IntStream.range(0, 8)
                .mapToObj(loose ->
                        new MatchedConditions(before, after, (loose & 2) == 0, (loose & 1) == 0, (loose & 4) == 0))
                .filter(MatchedConditions::overlaps)
                .findFirst()
                .orElseThrow(() ->
                        new InputException("The two sides have no use case in common, so nothing can be compared."));
    }

    private boolean overlaps() {
        boolean named = Stream.of(before, after)
                .allMatch(side ->
                        side.cells.stream().anyMatch(cell -> !cell.useCase().isEmpty()));
        return executions(before, 0).keySet().stream()
                .filter(executions(after, 0)::containsKey)
                .anyMatch(key -> !named || !key.get(0).isEmpty());
    }

    private List<String> key(ComparisonSide.Cell cell) {
        return List.of(
                cell.useCase(),
                machines ? cell.machine() : "",
                cohorts ? cell.cohort() : "",
                ages ? Integer.toString(cell.age()) : "");
    }

    /** The first class of age that is compared. Start-up's one-off work and compilation are left out where enough remains. */
    private int youngest() {
        double all = common(0);
        int youngest = 0;
        while (ages && youngest < JvmAgeClasses.WARM && common(youngest + 1) >= (1 - WARM_UP_SHARE) * all) {
            youngest++;
        }
        return youngest;
    }

    private double common(int youngest) {
        Map<List<String>, Double> old = executions(before, youngest);
        return executions(after, youngest).entrySet().stream()
                .mapToDouble(key -> Math.min(key.getValue(), old.getOrDefault(key.getKey(), 0.0)))
                .sum();
    }

    private Map<List<String>, Double> executions(ComparisonSide side, int youngest) {
        return side.cells.stream()
                .filter(cell -> cell.executions() > 0 && !cell.isYoungerThan(youngest))
                .collect(Collectors.toMap(this::key, ComparisonSide.Cell::executions, Double::sum));
    }

    /** Sets the sides' weights, and returns what the reader should know. */
    List<String> weigh() {
        int youngest = youngest();
        Map<List<String>, Double> old = executions(before, youngest);
        Map<List<String>, Double> current = executions(after, youngest);
        // This mix gives the difference the least variance.
        Map<List<String>, Double> mix = new HashMap<>();
        Map<String, Double> mixed = new HashMap<>();
        Map<String, Double> frequency = new HashMap<>();
        current.forEach((key, count) -> {
            double other = old.getOrDefault(key, 0.0);
            mix.put(key, count * other / (count + other));
            mixed.merge(key.get(0), count * other / (count + other), Double::sum);
            frequency.merge(key.get(0), count, Double::sum);
        });
        List<String> warnings = new ArrayList<>();
        for (ComparisonSide side : List.of(before, after)) {
            Map<List<String>, Double> own = executions(side, youngest);
            double all = 0;
            double leftOut = 0;
            for (ComparisonSide.Cell cell : side.cells) {
                double share = mix.getOrDefault(key(cell), 0.0);
                double weight =
                        frequency.getOrDefault(cell.useCase(), 0.0) * share / mixed.getOrDefault(cell.useCase(), 0.0);
                side.weights[cell.number()] = share == 0 ? 0 : weight / own.getOrDefault(key(cell), 0.0);
                all += cell.isYoungerThan(youngest) ? 0 : cell.executions();
                leftOut += share == 0 && !cell.isYoungerThan(youngest) ? cell.executions() : 0;
            }
            if (leftOut > NOTABLE * all) {
                warnings.add(
                        Math.round(100 * leftOut / all) + "% of the executions of " + side.queries.scope.describe()
                                + " are left out: the other side has none on such a machine, for that cohort or in a JVM of that age.");
            }
        }
        return warnings;
    }

    /** The use cases that did not run on both sides under the same conditions. */
    List<String> uncompared() {
        int youngest = youngest();
        Set<List<String>> old = executions(before, youngest).keySet();
        Set<List<String>> current = executions(after, youngest).keySet();
        Set<String> compared =
                current.stream().filter(old::contains).map(key -> key.get(0)).collect(Collectors.toSet());
        return Stream.concat(old.stream(), current.stream())
                .map(key -> key.get(0))
                .filter(useCase -> !useCase.isEmpty() && !compared.contains(useCase))
                .distinct()
                .sorted()
                .toList();
    }
}
