package dev.sonde.search.rules;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Adds the condition of the greatest FOIL gain to a rule, until it covers no negative row or nothing gains. */
final class RuleGrower {
    private static final int MAX_CONDITIONS = 8;

    /** Gains this close are equal, and the earlier column wins. */
    private static final double ROUNDING = 1e-9;

    private final FeatureTable table;
    private final boolean[] positive;
    private final double[] log;

    RuleGrower(FeatureTable table, boolean[] positive) {
        this.table = table;
        this.positive = positive;
        this.log = IntStream.rangeClosed(0, table.rows()).mapToDouble(Math::log).toArray();
    }

    List<Cut> grow(List<Cut> start, int[] rows) {
        List<Cut> rule = new ArrayList<>(start);
        int[] covered = rows;
        while (rule.size() < MAX_CONDITIONS) {
            covered = table.covered(rule, covered);
            Optional<Cut> cut = best(covered);
            if (cut.isEmpty()) {
                break;
            }
            rule.add(cut.get());
        }
        return rule;
    }

    private Optional<Cut> best(int[] rows) {
        int[] hits = IntStream.of(rows).filter(row -> positive[row]).toArray();
        if (hits.length == 0 || hits.length == rows.length) {
            return Optional.empty();
        }
        double before = log[hits.length] - log[rows.length];
        Optional<Cut> best = Optional.empty();
        double most = 0;
        for (int column = 0; column < table.columns().size(); column++) {
            int[] rowsAt = histogram(column, rows);
            int[] hitsAt = histogram(column, hits);
            int rowsBelow = 0;
            int hitsBelow = 0;
            int previous = 0;
            for (int level = 0; level < rowsAt.length; level++) {
                if (rowsAt[level] == 0) {
                    continue;
                }
                double above = gain(hits.length - hitsBelow, rows.length - rowsBelow, before);
                double below = gain(hitsBelow, rowsBelow, before);
                if (Math.max(above, below) > most + ROUNDING) {
                    most = Math.max(above, below);
                    best = Optional.of(new Cut(column, above > below, above > below ? level : previous));
                }
                rowsBelow += rowsAt[level];
                hitsBelow += hitsAt[level];
                previous = level;
            }
        }
        return best;
    }

    private double gain(int hits, int rows, double before) {
        return hits == 0 ? 0 : hits * (log[hits] - log[rows] - before);
    }

    private int[] histogram(int index, int[] rows) {
        FeatureTable.Column column = table.columns().get(index);
        int[] levels = column.levels();
        int[] counts = new int[column.values().length];
        for (int row : rows) {
            counts[levels[row]]++;
        }
        return counts;
    }
}
