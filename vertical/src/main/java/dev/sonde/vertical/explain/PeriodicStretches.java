package dev.sonde.vertical.explain;

import dev.sonde.vertical.explain.PhenomenonShape.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.hipparchus.util.CombinatoricsUtils;

/** Finds separate stretches of like height that come at a regular period, more regularly than chance would have them. */
final class PeriodicStretches {
    private static final int FEWEST = 4;
    private static final int PERIODS_TRIED = 60;
    private static final int MOST = 3;

    /**
     * Heights within this factor are alike. Heights are logarithms, so twice the normal latency is like 1.4 to 4 times.
     */
    private static final double LIKE_HEIGHT = 2;

    private static final double LIKE_STRENGTH = 4;

    /** Between its stretches the symptom falls to this part of their height. Otherwise it is one uneven slowdown. */
    private static final double TROUGH = 1.0 / 3;

    /** How many such chains stretches at random times may be expected to form. */
    private static final double BY_CHANCE = 0.05;

    /**
     * An upper bound on the chance that a random stretch falls on the period, even where stretches are packed closely.
     */
    private static final double SUREST_BEAT = 0.8;

    private final List<PhenomenonShape> stretches;
    private final double[] excess;

    /** The stretches are in order of time. {@code excess} is each step's badness above normal. */
    PeriodicStretches(List<PhenomenonShape> stretches, double[] excess) {
        this.stretches = stretches;
        this.excess = excess;
    }

    /** Removes them from the list, and returns each series as one phenomenon. */
    List<PhenomenonShape> takeOut() {
        List<PhenomenonShape> periodic = new ArrayList<>();
        while (periodic.size() < MOST) {
            List<PhenomenonShape> longest = periods()
                    .mapToObj(this::chain)
                    .max(Comparator.comparingInt(List::size))
                    .orElse(List.of());
            if (longest.isEmpty()) {
                break;
            }
            stretches.removeAll(new HashSet<>(longest));
            List<Span> spans = longest.stream()
                    .map(one -> new Span(one.from(), one.until()))
                    .toList();
            double strength =
                    longest.stream().mapToDouble(PhenomenonShape::strength).sum();
            periodic.add(new PhenomenonShape(PhenomenonShape.PERIODIC, spans, strength, List.of()));
        }
        return periodic;
    }

    /** The commonest distances to the next stretch and to the one after it. */
    private IntStream periods() {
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

    /**
     * The longest run of similar stretches a period apart; empty if it is too short, too uneven, or could be chance.
     */
    private List<PhenomenonShape> chain(int period) {
        int[] starts = stretches.stream().mapToInt(PhenomenonShape::from).toArray();
        int[] next = new int[starts.length];
        int[] lengths = new int[starts.length];
        int best = starts.length - 1;
        for (int i = starts.length - 1; i >= 0; i--) {
            next[i] = successor(starts, i, period, period);
            // One beat may be missed.
            next[i] = next[i] > i ? next[i] : successor(starts, i, 2 * period, period);
            lengths[i] = 1 + (next[i] > i ? lengths[next[i]] : 0);
            best = lengths[i] > lengths[best] ? i : best;
        }
        List<PhenomenonShape> chain = new ArrayList<>();
        int last = best;
        for (int i = best; i >= 0; i = next[i]) {
            chain.add(stretches.get(i));
            last = i;
        }
        // Each is like the one before it, which still lets the first be unlike the last.
        double height = StepStatistics.quantile(chain.stream().mapToDouble(PhenomenonShape::height), 0.5);
        chain.removeIf(one -> !isLike(one.height(), height, LIKE_HEIGHT));
        boolean mostOfItsTime = chain.size() >= 0.6 * (last - best + 1);
        boolean fewMissed = chain.size() - 1 >= 0.8 * (starts[last] - starts[best]) / period;
        return chain.size() >= FEWEST
                        && mostOfItsTime
                        && fewMissed
                        && trough(chain) <= TROUGH * height
                        && byChance(chain, period, last - best + 1) <= BY_CHANCE
                ? chain
                : List.of();
    }

    /** The like stretch that starts about so many steps after this one, or -1. */
    private int successor(int[] starts, int of, int distance, int period) {
        int wanted = starts[of] + distance;
        int slack = 1 + period / 12;
        int found = Arrays.binarySearch(starts, wanted - slack);
        int index = found >= 0 ? found : -found - 1;
        if (index <= of || index == starts.length || starts[index] > wanted + slack) {
            return -1;
        }
        PhenomenonShape one = stretches.get(of);
        PhenomenonShape other = stretches.get(index);
        return isLike(one.strength(), other.strength(), LIKE_STRENGTH)
                        && isLike(one.height(), other.height(), LIKE_HEIGHT * LIKE_HEIGHT)
                ? index
                : -1;
    }

    private static boolean isLike(double one, double other, double factor) {
        return one < factor * other && other < factor * one;
    }

    /** The usual level between the stretches. */
    private double trough(List<PhenomenonShape> chain) {
        return StepStatistics.quantile(
                IntStream.range(1, chain.size())
                        .flatMap(i -> IntStream.range(
                                chain.get(i - 1).until(), chain.get(i).from()))
                        .mapToDouble(step -> excess[step]),
                0.5);
    }

    /**
     * About how many chains as long and as punctual there would be, if as many stretches came at random times. Any stretch
     * may begin one, and the second sets the period. Each further one must fall as near to its beat as these did.
     */
    private double byChance(List<PhenomenonShape> chain, int period, int stretchesMeanwhile) {
        int[] gaps = IntStream.range(1, chain.size())
                .map(i -> chain.get(i).from() - chain.get(i - 1).from())
                .toArray();
        int steps = Arrays.stream(gaps).sum();
        double beats = Arrays.stream(gaps)
                .mapToDouble(gap -> Math.max(1, Math.rint((double) gap / period)))
                .sum();
        double exact = steps / beats;
        double offBeat = Arrays.stream(gaps)
                .mapToDouble(gap -> Math.abs(Math.IEEEremainder(gap, exact)))
                .max()
                .orElse(0);
        // No stretch can begin inside another.
        double length = chain.stream()
                .mapToInt(one -> one.until() - one.from())
                .average()
                .orElse(0);
        double room = Math.max(1, steps / (stretchesMeanwhile - 1.0) - length);
        double onBeat = Math.min(SUREST_BEAT, (2 * offBeat + 1) / room);
        // Each beat that was missed, and each stretch that was passed over, could have been any.
        double choices = CombinatoricsUtils.binomialCoefficientLog((int) beats, gaps.length)
                + CombinatoricsUtils.binomialCoefficientLog(stretchesMeanwhile, chain.size());
        return (stretches.size() - stretchesMeanwhile + 1) * Math.exp(choices + (chain.size() - 2) * Math.log(onBeat));
    }
}
