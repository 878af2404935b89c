package dev.sonde.search.rules;

import static java.util.stream.Collectors.joining;

import dev.sonde.search.trial.Input;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;

/**
 * The rules that tell slow inputs from fast ones.
 *
 * @param list an input that satisfies any of these is expected to be slow; empty where chance explains the costs
 * @param conditions those of each rule in the list
 * @param threshold inputs that cost more than this are slow
 */
public record SlowInputRules(List<SlowInputRule> list, List<List<Condition>> conditions, double threshold) {

    /** Calls an input slow if it costs more than the mean, and learns why. Costs that are not finite are left out. */
    public static SlowInputRules learn(Map<Input, Double> costs, RandomGenerator random) {
        // Ties are broken by content, so that a seed repeats whatever the map's order.
        List<Map.Entry<Input, Double>> measured = costs.entrySet().stream()
                .filter(entry -> Double.isFinite(entry.getValue()))
                .sorted(Map.Entry.<Input, Double>comparingByValue()
                        .thenComparingInt(entry -> entry.getKey().hashCode()))
                .toList();
        if (measured.isEmpty()) {
            return new SlowInputRules(List.of(), List.of(), 0);
        }
        double[] sorted = measured.stream().mapToDouble(Map.Entry::getValue).toArray();
        Examples examples = Examples.of(measured.stream().map(Map.Entry::getKey).toList(), sorted);
        double[] thresholds = Thresholds.of(sorted);
        for (double threshold : thresholds) {
            SlowInputRules rules = learn(examples, sorted, threshold, random);
            if (!rules.list.isEmpty()) {
                return rules;
            }
        }
        return new SlowInputRules(List.of(), List.of(), thresholds[0]);
    }

    private static SlowInputRules learn(Examples examples, double[] costs, double threshold, RandomGenerator random) {
        FeatureTable table = examples.table();
        boolean[] slow = new boolean[costs.length];
        for (int row = 0; row < costs.length; row++) {
            slow[row] = costs[row] > threshold;
        }
        List<SlowInputRule> list = new ArrayList<>();
        List<List<Condition>> conditions = new ArrayList<>();
        for (List<Cut> cuts : Ripper.learn(table, slow, examples.conditions(), random)) {
            List<Condition> rule = cuts.stream()
                    .map(examples::condition)
                    .sorted(Comparator.comparing(condition -> !condition.atLeast()))
                    .toList();
            int[] covered = table.covered(cuts, table.allRows());
            int hits = (int) Arrays.stream(covered).filter(row -> slow[row]).count();
            list.add(new SlowInputRule(
                    rule.stream().map(Condition::text).collect(joining(" and ")), hits, covered.length - hits));
            conditions.add(rule);
        }
        return new SlowInputRules(list, conditions, threshold);
    }
}
