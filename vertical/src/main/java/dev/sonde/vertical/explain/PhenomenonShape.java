package dev.sonde.vertical.explain;

import dev.sonde.profile.metric.Timeline;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A phenomenon before its causes are sought.
 *
 * @param kind as in {@link Explanation.Phenomenon}
 * @param strength its badness above normal, summed over its steps
 * @param easing whether a trend gets better with time
 * @param event empty unless it goes with one
 * @param normal the steps to compare it with; empty for the nearest normal ones
 * @param around for a stall, the longer slowdown beside it; else empty
 */
record PhenomenonShape(
        String kind,
        List<Span> spans,
        double strength,
        boolean easing,
        String event,
        List<Span> normal,
        List<Span> around) {
    static final String STEP = "step";
    static final String TREND = "trend";
    static final String SPIKE = "spike";
    static final String PERIODIC = "periodic";

    /** One that is no trend, and goes with no event. */
    PhenomenonShape(String kind, List<Span> spans, double strength, List<Span> around) {
        this(kind, spans, strength, false, "", List.of(), around);
    }

    /** Steps from one until before another. */
    record Span(int from, int until) {
        private static final int BRIDGED_STEPS = 2;

        /** The runs of steps at or above a level. A short dip below it does not end one. */
        static List<Span> reaching(double[] levels, double level, Span range) {
            Deque<Span> spans = new ArrayDeque<>();
            for (int step = range.from(); step < range.until(); step++) {
                if (levels[step] >= level) {
                    int from = step;
                    while (step < range.until() && levels[step] >= level) {
                        step++;
                    }
                    Span span = new Span(from, step);
                    while (!spans.isEmpty() && span.continues(spans.getLast())) {
                        span = new Span(spans.removeLast().from(), span.until());
                    }
                    spans.add(span);
                }
            }
            return List.copyOf(spans);
        }

        private boolean continues(Span earlier) {
            return from - earlier.until <= Math.max(BRIDGED_STEPS, Math.min(length(), earlier.length()) / 3);
        }

        IntStream steps() {
            return IntStream.range(from, until);
        }

        List<Double> seconds(Timeline timeline) {
            return List.of(timeline.seconds(from), timeline.seconds(until));
        }

        int length() {
            return until - from;
        }
    }

    static int[] steps(List<Span> spans) {
        return spans.stream().flatMapToInt(Span::steps).toArray();
    }

    int[] steps() {
        return steps(spans);
    }

    int from() {
        return spans.get(0).from;
    }

    int until() {
        return spans.get(spans.size() - 1).until;
    }

    /** Its mean badness above normal. */
    double height() {
        return strength / spans.stream().mapToInt(Span::length).sum();
    }

    /** The same without some steps, at the same height. Empty if none is left. */
    Optional<PhenomenonShape> without(BitSet steps) {
        List<Span> left = new ArrayList<>();
        for (Span span : spans) {
            for (int from = steps.nextClearBit(span.from); from < span.until; ) {
                int next = steps.nextSetBit(from);
                int until = next < 0 ? span.until : Math.min(span.until, next);
                left.add(new Span(from, until));
                from = steps.nextClearBit(until);
            }
        }
        return left.isEmpty()
                ? Optional.empty()
                : Optional.of(new PhenomenonShape(
                        kind, left, height() * PhenomenonShape.steps(left).length, easing, event, normal, around));
    }

    boolean isLasting() {
        return isLasting(kind);
    }

    static boolean isLasting(String kind) {
        return kind.equals(STEP) || kind.equals(TREND);
    }
}
