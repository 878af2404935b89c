package dev.sonde.fleet.query;

import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/** Finds the line at which a method's cost changed, though an edit may have moved all its lines. */
final class ChangedLines {
    private static final int MOST_LINES = 200;

    private ChangedLines() {}

    /** The line of {@code costly} that exceeds its counterpart most, once the two are aligned in order; 0 if it has none. */
    static int grown(SortedMap<Integer, Double> cheap, SortedMap<Integer, Double> costly) {
        List<Map.Entry<Integer, Double>> a = heaviest(cheap);
        List<Map.Entry<Integer, Double>> b = heaviest(costly);
        // The cost that the lines from i and from j on can have in common. An unmoved line wins a close call.
        double[][] common = new double[a.size() + 1][b.size() + 1];
        for (int i = a.size() - 1; i >= 0; i--) {
            for (int j = b.size() - 1; j >= 0; j--) {
                double x = a.get(i).getValue();
                double y = b.get(j).getValue();
                double match = Math.min(x, y)
                        * (1
                                + Math.min(x, y) / Math.max(x, y)
                                + (a.get(i).getKey().equals(b.get(j).getKey()) ? 0.5 : 0));
                common[i][j] = Math.max(match + common[i + 1][j + 1], Math.max(common[i + 1][j], common[i][j + 1]));
            }
        }
        int line = 0;
        double most = 0;
        for (int i = 0, j = 0; j < b.size(); ) {
            if (i < a.size() && common[i][j] == common[i + 1][j]) {
                i++;
                continue;
            }
            boolean matched = i < a.size() && common[i][j] != common[i][j + 1];
            double excess = b.get(j).getValue() - (matched ? a.get(i++).getValue() : 0);
            if (excess > most) {
                most = excess;
                line = b.get(j).getKey();
            }
            j++;
        }
        return line;
    }

    private static List<Map.Entry<Integer, Double>> heaviest(SortedMap<Integer, Double> lines) {
        return lines.entrySet().stream()
                .sorted(Map.Entry.<Integer, Double>comparingByValue().reversed())
                .limit(MOST_LINES)
                .sorted(Map.Entry.comparingByKey())
                .toList();
    }
}
