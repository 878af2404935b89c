package dev.sonde.vertical.explain;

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
import org.hipparchus.distribution.continuous.TDistribution;
import org.hipparchus.stat.descriptive.DescriptiveStatistics;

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

    /** An edge is this part of its gap, and the more telling of the two counts. */
    private static final List<Integer> PARTS = List.of(4, 16);

    final List<PhenomenonShape> shapes = new ArrayList<>();
    final List<EventCheck> checks = new ArrayList<>();

    private final Symptom symptom;

    private record Trial(List<Span> edges, List<Span> middles, DescriptiveStatistics differences) {
        double error() {
            return Math.max(1e-6, differences.getStandardDeviation() / Math.sqrt((double) differences.getN()));
        }

        double t() {
            return differences.getMean() / error();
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

    /** A step on each side stays out, since the reading that holds the event is shared with it. */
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
                .map(part -> trial(gaps, side.equals("before"), part))
                .filter(trial -> trial.edges.size() >= FEWEST_GAPS)
                .max(Comparator.comparingDouble(Trial::t))
                .ifPresent(trial -> {
                    TDistribution t = new TDistribution(trial.edges.size() - 1);
                    double mean = trial.differences.getMean();
                    double margin = t.inverseCumulativeProbability(0.975) * trial.error();
                    boolean found = mean >= LEAST && t.cumulativeProbability(-trial.t()) < alpha;
                    int steps = PhenomenonShape.steps(trial.edges).length;
                    checks.add(new EventCheck(
                            event,
                            side,
                            trial.edges.size(),
                            symptom.timeline.seconds(steps) / trial.edges.size(),
                            Math.expm1(mean),
                            Math.expm1(mean - margin),
                            Math.expm1(mean + margin),
                            found));
                    if (found) {
                        shapes.add(new PhenomenonShape(
                                side + "-event", trial.edges, mean * steps, false, event, trial.middles, List.of()));
                    }
                });
    }

    private Trial trial(List<Span> gaps, boolean before, int part) {
        Trial trial = new Trial(new ArrayList<>(), new ArrayList<>(), new DescriptiveStatistics());
        for (Span gap : gaps) {
            int width = Math.max(1, gap.length() / part);
            Span edge = before ? new Span(gap.until() - width, gap.until()) : new Span(gap.from(), gap.from() + width);
            Span middle = new Span(gap.from() + gap.length() / 4, gap.until() - gap.length() / 4);
            double difference = Numbers.mean(symptom.badness, edge.from(), edge.until())
                    - Numbers.mean(symptom.badness, middle.from(), middle.until());
            if (!Double.isNaN(difference)) {
                trial.edges.add(edge);
                trial.middles.add(middle);
                trial.differences.addValue(difference);
            }
        }
        return trial;
    }
}
