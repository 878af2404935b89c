package dev.sonde.search.rules;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Cohen's RIPPER: rules, each a conjunction of bounds, that together cover the positive rows. */
record Ripper(FeatureTable table, RuleSignificance significance, RuleGrower grower, RandomGenerator random) {
    private static final int OPTIMISATIONS = 2;
    private static final int SLACK_BITS = 64;
    private static final int MAX_RULES = 20;

    /** With few rows much hangs on which are held out, so the best of several runs is kept, up to this many rows. */
    private static final int ROWS_IN_ALL_RUNS = 1000;

    private static final int MAX_RUNS = 5;

    /** What a rule is worth on the rows that were held out. */
    private interface Worth {
        double of(int positives, int negatives);
    }

    private static final Worth PRECISION = (positives, negatives) -> (positives + 1.0) / (positives + negatives + 2);

    /** On the rows that no other rule covers, this orders rules as the error of the whole set does. */
    private static final Worth ACCURACY = (positives, negatives) -> positives - negatives;

    /** {@code conditions} is how many were open to choice, which sets the price of each. */
    static List<List<Cut>> learn(FeatureTable table, boolean[] positive, double conditions, RandomGenerator random) {
        RuleSignificance significance = new RuleSignificance(table, positive, conditions);
        Ripper ripper = new Ripper(table, significance, new RuleGrower(table, positive), random);
        return Stream.generate(ripper::run)
                .limit(Math.min(MAX_RUNS, 1 + ROWS_IN_ALL_RUNS / (table.rows() + 1)))
                .min(Comparator.comparingDouble(significance::bits))
                .orElseThrow();
    }

    private List<List<Cut>> run() {
        List<List<Cut>> rules = new ArrayList<>();
        cover(rules);
        for (int pass = 0; pass < OPTIMISATIONS; pass++) {
            optimise(rules);
            cover(rules);
        }
        return significance.significant(rules);
    }

    /** Adds rules for the positive rows that are left, then deletes those that lengthen the description. */
    private void cover(List<List<Cut>> rules) {
        double shortest = significance.bits(rules);
        int[] left = table.uncovered(rules, table.allRows());
        while (rules.size() < MAX_RULES && significance.positives(left) > 0) {
            List<Cut> rule = growAndPrune(List.of(), left, PRECISION);
            if (rule.isEmpty() || worth(rule, left, ACCURACY) <= 0) {
                break;
            }
            rules.add(rule);
            double bits = significance.bits(rules);
            if (bits > shortest + SLACK_BITS) {
                break;
            }
            shortest = Math.min(shortest, bits);
            left = table.uncovered(List.of(rule), left);
        }
        for (int i = rules.size() - 1; i >= 0; i--) {
            if (significance.bits(without(rules, i)) <= significance.bits(rules)) {
                rules.remove(i);
            }
        }
    }

    /** Sets each rule against a replacement grown from nothing and a revision grown from the rule itself. */
    private void optimise(List<List<Cut>> rules) {
        for (int i = 0; i < rules.size(); i++) {
            int[] left = table.uncovered(without(rules, i), table.allRows());
            for (List<Cut> start : List.of(List.<Cut>of(), rules.get(i))) {
                List<Cut> rival = growAndPrune(start, left, ACCURACY);
                double bits = significance.bits(rules);
                List<Cut> held = rules.set(i, rival);
                if (rival.isEmpty() || significance.bits(rules) >= bits) {
                    rules.set(i, held);
                }
            }
        }
    }

    /** Grows on two thirds of each class, and keeps the beginning of the rule that is worth most on the rest. */
    private List<Cut> growAndPrune(List<Cut> start, int[] rows, Worth worth) {
        IntStream.Builder growing = IntStream.builder();
        IntStream.Builder pruning = IntStream.builder();
        int[] dealt = new int[2];
        int[] deck = rows.clone();
        for (int left = deck.length; left > 0; left--) {
            int drawn = random.nextInt(left);
            int row = deck[drawn];
            deck[drawn] = deck[left - 1];
            int turn = dealt[significance.positive()[row] ? 1 : 0]++;
            (turn % 3 == 2 ? pruning : growing).add(row);
        }
        List<Cut> grown = grower.grow(start, growing.build().toArray());
        int[] heldOut = pruning.build().toArray();
        return IntStream.rangeClosed(1, grown.size())
                .mapToObj(size -> List.copyOf(grown.subList(0, size)))
                .max(Comparator.<List<Cut>>comparingDouble(rule -> worth(rule, heldOut, worth))
                        .thenComparingInt(rule -> -rule.size()))
                .orElse(grown);
    }

    private double worth(List<Cut> rule, int[] rows, Worth worth) {
        int[] covered = table.covered(rule, rows);
        int positives = significance.positives(covered);
        return worth.of(positives, covered.length - positives);
    }

    private static List<List<Cut>> without(List<List<Cut>> rules, int index) {
        List<List<Cut>> others = new ArrayList<>(rules);
        others.remove(index);
        return others;
    }
}
