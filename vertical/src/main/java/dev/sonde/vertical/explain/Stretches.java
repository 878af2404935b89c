package dev.sonde.vertical.explain;

import dev.sonde.vertical.explain.PhenomenonShape.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.stat.regression.SimpleRegression;

/** Finds the stretches in which a symptom is well above its normal level, and tells their kind. */
final class Stretches {
    /** Normal is the level that a fifth of the time is better than, so a slowdown may fill most of a run. */
    private static final double NORMAL_QUANTILE = 0.2;

    /** A stretch of three seconds must be this much worse, and a shorter one more, up to a spike's factor. */
    static final double LEAST = Math.log(1.25);

    private static final double LEAST_SPIKE = Math.log(2);
    private static final double SPIKE_SECONDS = 0.5;
    private static final double TAIL = Math.log(1.08);
    private static final double CORE = 0.7;
    static final int LEAP_STEPS = 3;

    private final double[] excess;
    private final double[] levels;
    private final double stepSeconds;
    private final BitSet taken = new BitSet();

    Stretches(double[] badness, double stepSeconds) {
        double[] fitted = PiecewiseFit.of(badness);
        double normal = StepStatistics.quantile(Arrays.stream(fitted), NORMAL_QUANTILE);
        this.excess = Arrays.stream(badness).map(value -> value - normal).toArray();
        this.levels = Arrays.stream(fitted).map(value -> value - normal).toArray();
        this.stepSeconds = stepSeconds;
    }

    List<PhenomenonShape> find() {
        List<PhenomenonShape> stalls = new Stalls(excess, levels, stepSeconds).takeOut();
        // Each step belongs to one phenomenon. Stalls take their steps first, the highest of them before the others.
        List<PhenomenonShape> single = new ArrayList<>();
        BitSet claimed = new BitSet();
        for (PhenomenonShape shape :
                Stream.concat(stalls.stream(), others().stream()).toList()) {
            shape.without(claimed).ifPresent(single::add);
            claimed.set(shape.from(), shape.until());
        }
        single.sort(Comparator.comparingInt(PhenomenonShape::from));
        List<PhenomenonShape> found = new PeriodicStretches(single, excess).takeOut();
        single.stream().filter(this::standsOut).forEach(found::add);
        return found;
    }

    /**
     * The stretches other than stalls. Some are so slight that they are listed only if they turn out to be periodic.
     */
    private List<PhenomenonShape> others() {
        List<PhenomenonShape> candidates = new ArrayList<>();
        Deque<Span> open = new ArrayDeque<>(above(LEAST, new Span(0, levels.length)));
        while (!open.isEmpty()) {
            Span span = open.remove();
            if (!taken.get(span.from(), span.until()).isEmpty()) {
                // A trend has faded into it, from one side.
                int from = taken.nextClearBit(span.from());
                open.addAll(above(LEAST, new Span(from, taken.previousClearBit(span.until() - 1) + 1)));
                continue;
            }
            // A whole that slopes is one trend, however low its end.
            PhenomenonShape whole = classified(span);
            PhenomenonShape shape = whole.kind().equals(PhenomenonShape.TREND) ? whole : classified(core(span));
            taken.set(shape.from(), shape.until());
            candidates.add(shape);
            // What lies beside the core is a matter of its own, and often the machine's ordinary drift.
            open.addAll(above(LEAST, new Span(span.from(), shape.from())));
            open.addAll(above(LEAST, new Span(shape.until(), span.until())));
        }
        return candidates;
    }

    private List<Span> above(double level, Span range) {
        return Span.reaching(levels, level, range);
    }

    /** The largest part that reaches well towards the stretch's typical height, in which high steps weigh most. */
    private Span core(Span span) {
        double[] heights = Arrays.stream(levels, span.from(), span.until())
                .filter(level -> level > 0)
                .toArray();
        double typical = Arrays.stream(heights).map(level -> level * level).sum()
                / Arrays.stream(heights).sum();
        return above(CORE * typical, span).stream()
                .max(Comparator.comparingDouble(this::strength))
                .orElse(span);
    }

    private double strength(Span span) {
        return span.length() * StepStatistics.mean(excess, span.from(), span.until());
    }

    static boolean isSpike(Span span, double stepSeconds) {
        return span.length() <= 2 || span.length() * stepSeconds <= SPIKE_SECONDS;
    }

    private PhenomenonShape classified(Span span) {
        if (isSpike(span, stepSeconds)) {
            return shape(PhenomenonShape.SPIKE, span, false);
        }
        SimpleRegression line = new SimpleRegression();
        IntStream.range(span.from(), span.until())
                .filter(step -> !Double.isNaN(excess[step]))
                .forEach(step -> line.addData(step, excess[step]));
        double rise = line.getSlope() * span.length();
        if (largestLeap(span) > Math.abs(rise) / 2
                || !(Math.abs(line.getR()) >= 0.6
                        && Math.abs(rise)
                                >= Math.max(LEAST, 0.7 * StepStatistics.mean(excess, span.from(), span.until())))) {
            return shape(PhenomenonShape.STEP, span, false);
        }
        // A trend fades into normal, so its low end is followed for as long as it keeps falling.
        int from = rise > 0 ? fade(span.from(), -1, span.length()) : span.from();
        int until = rise < 0 ? fade(span.until() - 1, 1, span.length()) + 1 : span.until();
        return shape(PhenomenonShape.TREND, new Span(from, until), rise < 0);
    }

    /** Away from the ends, where a warm-up falls steeply too. */
    private double largestLeap(Span span) {
        int margin = Math.max(LEAP_STEPS, span.length() / 5);
        return IntStream.range(span.from() + margin, span.until() - margin)
                .mapToDouble(step -> Math.abs(StepStatistics.mean(excess, step, step + LEAP_STEPS)
                        - StepStatistics.mean(excess, step - LEAP_STEPS, step)))
                .filter(Double::isFinite)
                .max()
                .orElse(0);
    }

    /**
     * Follows a trend's low end in one direction, and returns its last step. It stops at normal, at a rise, or once
     * {@code patience} steps have brought no new low.
     */
    private int fade(int start, int direction, int patience) {
        int last = start;
        for (int step = start + direction;
                step >= 0 && step < levels.length && !taken.get(step) && Math.abs(step - last) <= patience;
                step += direction) {
            if (levels[step] < TAIL) {
                return step - direction;
            }
            if (levels[step] > levels[last] + LEAST) {
                break;
            }
            last = levels[step] < levels[last] ? step : last;
        }
        return last;
    }

    private PhenomenonShape shape(String kind, Span span, boolean easing) {
        return new PhenomenonShape(kind, List.of(span), strength(span), easing, "", List.of(), List.of());
    }

    private boolean standsOut(PhenomenonShape shape) {
        double seconds = shape.steps().length * stepSeconds;
        double needed = Math.max(LEAST, LEAST_SPIKE * Math.min(1, Math.sqrt(0.3 / seconds)));
        return shape.height() >= needed;
    }
}
