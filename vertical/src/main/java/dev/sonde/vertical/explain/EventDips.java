package dev.sonde.vertical.explain;

import dev.sonde.common.stats.SampleMean;
import dev.sonde.profile.metric.Timeline;
import dev.sonde.vertical.explain.Explanation.EventCheck;
import dev.sonde.vertical.explain.PhenomenonShape.Span;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Looks for a dip just before or just after a recurring event. Each gap between two events is one observation: its edge
 * against its own middle. That finds a few percent, which no single stretch would show, and slow drift cancels.
 */
final class EventDips {
    private static final String GC = "GC";
    private static final int FEWEST_GAPS = 5;
    private static final int SHORTEST_GAP = 4;
    private static final int MOST_EVENTS = 20;
    private static final double FALSE_ALARMS = 0.002;
    private static final double LEAST = Math.log(1.03);

    /**
     * The edge of a gap is tried at a quarter and at a sixteenth of its length, and the one with the greater t counts.
     */
    private static final List<Integer> PARTS = List.of(4, 16);

    final List<PhenomenonShape> shapes = new ArrayList<>();
    final List<EventCheck> checks = new ArrayList<>();

    private final Symptom symptom;

    /** For each gap between two events: its edge, its middle, and how much worse the edge is. */
    private record Pairs(List<Span> edges, List<Span> middles, List<Double> differences) {
        SampleMean difference() {
            return SampleMean.of(differences.stream().mapToDouble(one -> one).toArray())
                    .withErrorAtLeast(1e-6);
        }
    }

    /** Gaps that touch an {@code unsettled} step are left out. */
    EventDips(Symptom symptom, Map<String, List<Long>> moments, BitSet unsettled) {
        this.symptom = symptom;
        Timeline timeline = symptom.timeline;
        Map<String, List<Span>> gaps = new LinkedHashMap<>();
        timeline.find("vm.gc.pause")
                .filter(pauses -> !symptom.series.name().startsWith("vm.gc"))
                .ifPresent(pauses -> gaps.put(
                        GC, gaps(IntStream.range(0, timeline.size()).filter(step -> pauses.at(step) > 0), unsettled)));
        moments.forEach((name, times) -> gaps.putIfAbsent(
                name,
                gaps(
                        times.stream()
                                .mapToInt(nanos ->
                                        (int) Math.max(0, Math.min(timeline.size() - 1, nanos / timeline.stepNanos())))
                                .sorted(),
                        unsettled)));
        gaps.values().removeIf(some -> some.size() < FEWEST_GAPS);
        double alpha = FALSE_ALARMS / (2.0 * PARTS.size() * Math.min(MOST_EVENTS, gaps.size()));
        gaps.entrySet().stream().limit(MOST_EVENTS).forEach(event -> {
            check(event.getKey(), "before", event.getValue(), alpha);
            check(event.getKey(), "after", event.getValue(), alpha);
        });
    }

    /** The gaps between events. The step next to an event is left out, since one reading may cover both. */
    private static List<Span> gaps(IntStream eventSteps, BitSet unsettled) {
        int[] steps = eventSteps.toArray();
        return IntStream.range(1, steps.length)
                .mapToObj(i -> new Span(steps[i - 1] + 2, steps[i] - 1))
                .filter(gap -> gap.length() >= SHORTEST_GAP
                        && unsettled.get(gap.from(), gap.until()).isEmpty())
                .toList();
    }

    private void check(String event, String side, List<Span> gaps, double alpha) {
        PARTS.stream()
                .map(part -> pairs(gaps, side.equals("before"), part))
                .filter(pairs -> pairs.edges.size() >= FEWEST_GAPS)
                .max(Comparator.comparingDouble(pairs -> pairs.difference().t()))
                .ifPresent(pairs -> {
                    SampleMean difference = pairs.difference();
                    double mean = difference.mean();
                    boolean found = mean >= LEAST && difference.oneSidedP() < alpha;
                    int steps = PhenomenonShape.steps(pairs.edges).length;
                    checks.add(new EventCheck(
                            event,
                            side,
                            pairs.edges.size(),
                            symptom.timeline.seconds(steps) / pairs.edges.size(),
                            Math.expm1(mean),
                            Math.expm1(difference.low()),
                            Math.expm1(difference.high()),
                            found));
                    if (found) {
                        shapes.add(new PhenomenonShape(
                                side + "-event", pairs.edges, mean * steps, false, event, pairs.middles, List.of()));
                    }
                });
    }

    private Pairs pairs(List<Span> gaps, boolean before, int part) {
        Pairs pairs = new Pairs(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (Span gap : gaps) {
            int width = Math.max(1, gap.length() / part);
            Span edge = before ? new Span(gap.until() - width, gap.until()) : new Span(gap.from(), gap.from() + width);
            Span middle = new Span(gap.from() + gap.length() / 4, gap.until() - gap.length() / 4);
            double difference = StepStatistics.mean(symptom.badness, edge.from(), edge.until())
                    - StepStatistics.mean(symptom.badness, middle.from(), middle.until());
            if (!Double.isNaN(difference)) {
                pairs.edges.add(edge);
                pairs.middles.add(middle);
                pairs.differences.add(difference);
            }
        }
        return pairs;
    }
}
