package dev.sonde.search.rules;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Numeric examples by column. A value is held as its rank in the column, so that learning never has to sort. */
record FeatureTable(int rows, List<Column> columns) {
    /**
     * @param values the distinct values, rising
     * @param levels for each row, its index in {@code values}
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared, and read in the learner's innermost loop.
    record Column(double[] values, int[] levels) {
        static Column of(double[] cells) {
            double[] sorted = cells.clone();
            Arrays.sort(sorted);
            double[] values = IntStream.range(0, sorted.length)
                    .filter(i -> i == 0 || Double.compare(sorted[i], sorted[i - 1]) != 0)
                    .mapToDouble(i -> sorted[i])
                    .toArray();
            int[] levels = Arrays.stream(cells)
                    .mapToInt(cell -> Arrays.binarySearch(values, cell))
                    .toArray();
            return new Column(values, levels);
        }
    }

    int[] allRows() {
        return IntStream.range(0, rows).toArray();
    }

    /** Those of the rows that satisfy the rule. */
    int[] covered(List<Cut> rule, int[] among) {
        return Arrays.stream(among).filter(row -> covers(rule, row)).toArray();
    }

    /** Those of the rows that satisfy none of the rules. */
    int[] uncovered(List<List<Cut>> rules, int[] among) {
        int[] left = among;
        for (List<Cut> rule : rules) {
            left = Arrays.stream(left).filter(row -> !covers(rule, row)).toArray();
        }
        return left;
    }

    private boolean covers(List<Cut> rule, int row) {
        for (Cut cut : rule) {
            if (!cut.admits(columns.get(cut.column()).levels()[row])) {
                return false;
            }
        }
        return true;
    }
}
