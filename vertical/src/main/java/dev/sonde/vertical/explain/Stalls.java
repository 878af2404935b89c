package dev.sonde.vertical.explain;

import dev.sonde.vertical.explain.PhenomenonShape.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the stretches that leap out of a longer slowdown, in which they would otherwise be averaged away. */
final class Stalls {
    /** A stall is twice as bad as what lies around it, as a spike is beside normal. */
    private static final double LEAST = Math.log(2);

    /** A slowdown is uneven, so a mere spike in it must be higher still. */
    private static final double LEAST_SPIKE = Math.log(3);

    /** The heights at which stalls are sought are this far apart, so that one is near half the height of any. */
    private static final double LEVEL_STEP = LEAST / 3;

    private static final int SIDE_STEPS = 10;

    private final double[] excess;
    private final double[] levels;
    private final double stepSeconds;

    /** Both arrays are above normal, as in {@link Stretches}. */
    Stalls(double[] excess, double[] levels, double stepSeconds) {
        this.excess = excess;
        this.levels = levels;
        this.stepSeconds = stepSeconds;
    }

    /** Returns them, highest first, and lowers their steps in both arrays to what lies beside them. */
    List<PhenomenonShape> takeOut() {
        List<PhenomenonShape> stalls = new ArrayList<>();
        double top = Arrays.stream(levels).filter(Double::isFinite).max().orElse(0);
        for (int multiple = (int) (top / LEVEL_STEP); multiple * LEVEL_STEP > Stretches.LEAST; multiple--) {
            for (Span span : Span.reaching(levels, multiple * LEVEL_STEP, new Span(0, levels.length))) {
                stall(span, multiple * LEVEL_STEP).ifPresent(stall -> {
                    stalls.add(stall);
                    flatten(span);
                });
            }
        }
        return stalls;
    }

    private Optional<PhenomenonShape> stall(Span span, double level) {
        int width = Math.max(SIDE_STEPS, span.length());
        Span before = new Span(Math.max(0, span.from() - width), span.from());
        Span after = new Span(span.until(), Math.min(excess.length, span.until() + width));
        // With nothing before it, it is the start of a warm-up, and this is NaN. The recording may end after it.
        double beside = Math.max(median(before), Double.isNaN(median(after)) ? 0 : median(after));
        double mean = StepStatistics.mean(excess, span.from(), span.until());
        double height = mean - beside;
        boolean spike = Stretches.isSpike(span, stepSeconds);
        int edge = Math.min(Stretches.LEAP_STEPS, span.length());
        boolean gradual = StepStatistics.mean(excess, span.from(), span.from() + edge) - justBefore(span) < height / 2
                || StepStatistics.mean(excess, span.until() - edge, span.until()) - justAfter(span) < height / 2;
        // A stall is accepted only at a level just under half its height. A higher level would catch only its peak, and
        // a lower one its neighbours too.
        double underHalf = beside + height / 2 - level;
        boolean whole = underHalf >= 0 && underHalf <= 2 * LEVEL_STEP;
        if (!(beside >= Stretches.LEAST && height >= (spike ? LEAST_SPIKE : LEAST) && whole && !gradual)) {
            return Optional.empty();
        }
        List<Span> around = Stream.of(before, after)
                .filter(side -> median(side) >= Stretches.LEAST)
                .toList();
        String kind = spike ? PhenomenonShape.SPIKE : PhenomenonShape.STEP;
        return Optional.of(new PhenomenonShape(kind, List.of(span), span.length() * mean, around));
    }

    private double median(Span span) {
        return StepStatistics.quantile(Arrays.stream(excess, span.from(), span.until()), 0.5);
    }

    private double justBefore(Span span) {
        return StepStatistics.mean(excess, Math.max(0, span.from() - Stretches.LEAP_STEPS), span.from());
    }

    private double justAfter(Span span) {
        return StepStatistics.mean(excess, span.until(), Math.min(excess.length, span.until() + Stretches.LEAP_STEPS));
    }

    private void flatten(Span span) {
        double lower = StepStatistics.quantile(Arrays.stream(new double[] {justBefore(span), justAfter(span)}), 0);
        Arrays.fill(excess, span.from(), span.until(), lower);
        Arrays.fill(levels, span.from(), span.until(), lower);
    }
}
