package dev.sonde.search.rules;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.hipparchus.special.Gamma;

/**
 * How well rules explain which rows are positive, set against how many other rules might have been tried.
 *
 * @param conditions counts all that were open to choice, also in columns that were left out of the table
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record RuleSignificance(FeatureTable table, boolean[] positive, double conditions) {
    /** The chance that labels which are pure noise yield a rule. */
    private static final double FALSE_ALARM = 0.01;

    /** Cohen's allowance for conditions that say the same. */
    private static final double REDUNDANCY = 0.5;

    int positives(int[] rows) {
        return (int) Arrays.stream(rows).filter(row -> positive[row]).count();
    }

    /** The description length of the rules and of their mistakes. */
    double bits(List<List<Cut>> rules) {
        int[] all = table.allRows();
        int[] left = table.uncovered(rules, all);
        int missed = positives(left);
        double nats = logChoose(all.length - left.length, positives(all) - missed) + logChoose(left.length, missed);
        for (List<Cut> rule : rules) {
            nats += REDUNDANCY * (Math.log(rule.size() + 1) + logRivals(rule));
        }
        return nats / Math.log(2);
    }

    /**
     * The rules, and of each the conditions, that chance does not explain. Description length alone lets a few lucky
     * rules through when columns outnumber rows.
     */
    List<List<Cut>> significant(List<List<Cut>> rules) {
        List<List<Cut>> kept = new ArrayList<>();
        for (List<Cut> rule : rules) {
            int[] left = table.uncovered(kept, table.allRows());
            List<Cut> trimmed = trimmed(rule, left);
            if (logChance(trimmed, left) < Math.log(FALSE_ALARM)) {
                kept.add(trimmed);
            }
        }
        return kept;
    }

    private List<Cut> trimmed(List<Cut> rule, int[] rows) {
        List<Cut> best = rule;
        double least = logChance(rule, rows);
        for (int i = 0; rule.size() > 1 && i < rule.size(); i++) {
            List<Cut> shorter = new ArrayList<>(rule);
            shorter.remove(i);
            double chance = logChance(shorter, rows);
            if (chance <= least) {
                best = shorter;
                least = chance;
            }
        }
        return best.size() < rule.size() ? trimmed(best, rows) : rule;
    }

    /** Fisher's exact test with Bonferroni's correction. In logarithms, since strong rules would all round to 0. */
    private double logChance(List<Cut> rule, int[] rows) {
        int[] covered = table.covered(rule, rows);
        int all = positives(rows);
        int hits = positives(covered);
        int others = rows.length - all;
        if ((long) hits * rows.length <= (long) all * covered.length) {
            return logRivals(rule);
        }
        double tail = 0;
        double term = 1;
        for (int k = hits; term > 0; k++) {
            tail += term;
            term *= (all - k) / (k + 1.0) * (covered.length - k) / (others - covered.length + k + 1.0);
        }
        return logChoose(all, hits)
                + logChoose(others, covered.length - hits)
                - logChoose(rows.length, covered.length)
                + Math.log(tail)
                + logRivals(rule);
    }

    private double logRivals(List<Cut> rule) {
        return logChoose(Math.max(conditions, 2.0 * rule.size()), rule.size());
    }

    private static double logChoose(double n, int k) {
        return Gamma.logGamma(n + 1) - Gamma.logGamma(k + 1) - Gamma.logGamma(n - k + 1);
    }
}
