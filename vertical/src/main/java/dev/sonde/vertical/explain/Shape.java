package dev.sonde.vertical.explain;

import java.util.List;
import java.util.stream.IntStream;

/**
 * A phenomenon before its causes are sought.
 *
 * @param kind as in {@link Explanation.Phenomenon}
 * @param strength its badness above normal, summed over its steps
 * @param easing whether a trend gets better with time
 * @param event empty unless it goes with one
 * @param normal the steps to compare it with; empty for the nearest normal ones
 */
record Shape(String kind, List<Span> spans, double strength, boolean easing, String event, List<Span> normal) {
    static final String STEP = "step";
    static final String TREND = "trend";
    static final String SPIKE = "spike";
    static final String PERIODIC = "periodic";

    /** Steps from one until before another. */
    record Span(int from, int until) {
        int length() {
            return until - from;
        }
    }

    static int[] steps(List<Span> spans) {
        return spans.stream()
                .flatMapToInt(span -> IntStream.range(span.from, span.until))
                .toArray();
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

    boolean isLasting() {
        return kind.equals(STEP) || kind.equals(TREND);
    }
}
