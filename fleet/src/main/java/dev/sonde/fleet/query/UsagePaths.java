package dev.sonde.fleet.query;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Builds whole executions from pairs of steps, since no instance need have seen one whole. Step by step, the paths so
 * far are split into those that take the step and those that do not: some must, some cannot, and the others share what is
 * left of its probability according to the earlier step that tells most about it.
 */
final class UsagePaths {
    private static final double CERTAIN = 0.98;
    private static final double NEARLY = 0.1;
    private static final int KEPT = 500;

    record PartialPath(List<Integer> steps, double probability) {}

    private UsagePaths() {}

    /** The likeliest first. */
    static List<PartialPath> of(StepPairs pairs) {
        List<PartialPath> paths = List.of(new PartialPath(List.of(), 1));
        List<Integer> order = pairs.inOrder();
        for (int i = 0; i < order.size(); i++) {
            paths = split(paths, pairs, order.subList(0, i), order.get(i));
        }
        return paths;
    }

    private static List<PartialPath> split(List<PartialPath> paths, StepPairs pairs, List<Integer> earlier, int step) {
        int telling = earlier.stream()
                .max(Comparator.comparingDouble(other -> information(pairs, other, step)))
                .orElse(-1);
        double[] chances = new double[paths.size()];
        BitSet free = new BitSet();
        double left = pairs.probability[step]
                * paths.stream().mapToDouble(PartialPath::probability).sum();
        double offered = 0;
        for (int i = 0; i < chances.length; i++) {
            PartialPath path = paths.get(i);
            if (path.steps.stream().anyMatch(taken -> pairs.given(taken, step) >= CERTAIN)) {
                chances[i] = 1;
                left -= path.probability;
            } else if (earlier.stream()
                    .noneMatch(other ->
                            path.steps.contains(other) ? excludes(pairs, other, step) : needs(pairs, step, other))) {
                free.set(i);
                chances[i] = telling < 0
                        ? 1
                        : Math.max(
                                1e-3,
                                path.steps.contains(telling)
                                        ? pairs.given(telling, step)
                                        : without(pairs, telling, step));
                offered += chances[i] * path.probability;
            }
        }
        // If the step's remaining probability covers all the undecided paths, within its error, they all take it.
        double room = free.stream().mapToDouble(i -> paths.get(i).probability).sum();
        boolean fills =
                telling >= 0 && room - left <= Math.min(NEARLY * room, pairs.margin[step] + pairs.margin[telling]);
        List<PartialPath> next = new ArrayList<>();
        for (int i = 0; i < chances.length; i++) {
            PartialPath path = paths.get(i);
            double chance = free.get(i) ? Math.max(0, chances[i] * left / offered) : chances[i];
            chance = chance >= CERTAIN || (free.get(i) && fills) ? 1 : chance;
            next.add(new PartialPath(
                    Stream.concat(path.steps.stream(), Stream.of(step)).toList(), path.probability * chance));
            next.add(new PartialPath(path.steps, path.probability * (1 - chance)));
        }
        return next.stream()
                .filter(path -> path.probability > 0)
                .sorted(Comparator.comparingDouble(PartialPath::probability).reversed())
                .limit(KEPT)
                .toList();
    }

    private static boolean excludes(StepPairs pairs, int other, int step) {
        return pairs.given(other, step) <= (1 - CERTAIN) * pairs.probability[step];
    }

    private static boolean needs(StepPairs pairs, int step, int other) {
        return pairs.given(step, other) >= CERTAIN;
    }

    private static double without(StepPairs pairs, int other, int step) {
        return (pairs.probability[step] - pairs.probability[other] * pairs.given(other, step))
                / (1 - pairs.probability[other]);
    }

    /** The part of the step's variance that the other explains. */
    private static double information(StepPairs pairs, int other, int step) {
        double p = pairs.probability[other];
        return p / (1 - p) * Math.pow(pairs.given(other, step) - pairs.probability[step], 2);
    }
}
