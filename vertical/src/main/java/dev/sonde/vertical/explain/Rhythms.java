package dev.sonde.vertical.explain;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Finds the stretches that come at a regular period. */
final class Rhythms {
    private static final int FEWEST = 4;
    private static final int PERIODS_TRIED = 60;
    private static final int MOST = 3;

    private Rhythms() {}

    /** Removes them from the list, which is in order of time, and returns each series as one phenomenon. */
    static List<Shape> takeFrom(List<Shape> stretches) {
        List<Shape> rhythms = new ArrayList<>();
        while (rhythms.size() < MOST) {
            List<Shape> longest = periods(stretches)
                    .mapToObj(period -> chain(stretches, period))
                    .max(Comparator.comparingInt(List::size))
                    .orElse(List.of());
            if (longest.size() < FEWEST) {
                break;
            }
            stretches.removeAll(new HashSet<>(longest));
            rhythms.add(new Shape(
                    Shape.PERIODIC,
                    longest.stream().map(one -> one.spans().get(0)).toList(),
                    longest.stream().mapToDouble(Shape::strength).sum(),
                    false,
                    "",
                    List.of()));
        }
        return rhythms;
    }

    /** The commonest distances to the next stretch and to the one after it. */
    private static IntStream periods(List<Shape> stretches) {
        Map<Integer, Integer> counts = new TreeMap<>();
        for (int i = 0; i < stretches.size(); i++) {
            for (int later = i + 1; later < Math.min(stretches.size(), i + 3); later++) {
                counts.merge(stretches.get(later).from() - stretches.get(i).from(), 1, Integer::sum);
            }
        }
        return counts.entrySet().stream()
                .sorted(Map.Entry.<Integer, Integer>comparingByValue().reversed())
                .limit(PERIODS_TRIED)
                .mapToInt(Map.Entry::getKey);
    }

    /** The longest run of like stretches a period apart, or nothing if chance could have made it. */
    private static List<Shape> chain(List<Shape> stretches, int period) {
        int[] starts = stretches.stream().mapToInt(Shape::from).toArray();
        int[] next = new int[starts.length];
        int[] lengths = new int[starts.length];
        int best = starts.length - 1;
        for (int i = starts.length - 1; i >= 0; i--) {
            next[i] = near(starts, starts[i] + period, period);
            // One beat may be missed.
            next[i] = next[i] > i ? next[i] : near(starts, starts[i] + 2 * period, period);
            double likeness = next[i] > i
                    ? stretches.get(i).strength() / stretches.get(next[i]).strength()
                    : 0;
            next[i] = likeness > 0.25 && likeness < 4 ? next[i] : -1;
            lengths[i] = 1 + (next[i] > i ? lengths[next[i]] : 0);
            best = lengths[i] > lengths[best] ? i : best;
        }
        List<Shape> chain = new ArrayList<>();
        int last = best;
        for (int i = best; i >= 0; i = next[i]) {
            chain.add(stretches.get(i));
            last = i;
        }
        boolean mostOfItsTime = chain.size() >= 0.6 * (last - best + 1);
        boolean fewMissed = chain.size() - 1 >= 0.8 * (starts[last] - starts[best]) / period;
        return mostOfItsTime && fewMissed ? chain : List.of();
    }

    private static int near(int[] starts, int wanted, int period) {
        int slack = 1 + period / 12;
        int found = Arrays.binarySearch(starts, wanted - slack);
        int index = found >= 0 ? found : -found - 1;
        return index < starts.length && starts[index] <= wanted + slack ? index : -1;
    }
}
