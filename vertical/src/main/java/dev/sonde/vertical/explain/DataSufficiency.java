package dev.sonde.vertical.explain;

import dev.sonde.common.Durations;
import dev.sonde.profile.metric.Series;
import dev.sonde.profile.metric.Timeline;
import dev.sonde.vertical.explain.Explanation.TooLittleData;
import dev.sonde.vertical.explain.PhenomenonShape.Span;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.hipparchus.distribution.discrete.BinomialDistribution;

/** Says whether a recording, or a stretch of it, rests on too little data, and how much more is needed. */
final class DataSufficiency {
    static final int FEWEST_STEPS = 20;

    /** The executions that it takes to fill the least number of steps. */
    private static final double FEWEST_EXECUTIONS = FEWEST_STEPS * Symptom.OPERATIONS_IN_STEP;

    /**
     * The bare minimum of data shows only a gross slowdown, so users are advised to record this many times the minimum.
     */
    private static final int ADVISED = 5;

    /**
     * With fewer, a stretch is no more than a slow execution or two, which any long recording has. It is over twice what a
     * step holds at least, so that one slow execution, booked to two steps, does not reach it.
     */
    private static final int FEWEST_IN_STRETCH = 10;

    /** A stretch is kept if chance would produce one like it in at most one recording of twenty. */
    private static final double BY_CHANCE = 0.05;

    private record Evidence(PhenomenonShape shape, int slowSteps, long executions) {
        boolean isTooLittle() {
            return executions < FEWEST_IN_STRETCH;
        }

        boolean hasThinSteps() {
            return executions < (long) FEWEST_IN_STRETCH * slowSteps;
        }
    }

    private final Symptom symptom;
    private final Timeline timeline;

    DataSufficiency(Symptom symptom) {
        this.symptom = symptom;
        timeline = symptom.timeline;
    }

    /** Empty if the recording is long and busy enough to know what is normal. */
    Optional<TooLittleData> ofRecording(int measuredSteps) {
        double rate = symptom.executions.map(Series::mean).orElse(0.0);
        long executions = Math.round(executions(IntStream.range(0, timeline.size())));
        boolean fewSteps = measuredSteps < FEWEST_STEPS
                && symptom.series.stream().anyMatch(value -> value != 0 && !Double.isNaN(value));
        boolean fewExecutions = rate > 0 && executions < FEWEST_EXECUTIONS;
        if (!fewSteps && !fewExecutions) {
            return Optional.empty();
        }
        double seconds = Math.max(
                fewSteps ? timeline.seconds(ADVISED * FEWEST_STEPS - measuredSteps) : 0,
                fewExecutions ? (ADVISED * FEWEST_EXECUTIONS - (double) executions) / rate : 0);
        long more = 10 * (long) Math.ceil(seconds * rate / 10);
        String time = Durations.format(1e3 * seconds);
        return Optional.of(new TooLittleData(
                "There is too little data to tell a slow stretch from normal: "
                        + (fewExecutions
                                ? "about " + count(executions) + ". Record about " + more + " more, which takes " + time
                                        + " at this load."
                                : measuredSteps + " steps with a value. Record about " + time + " more, under load."),
                symptom.executions.isPresent() ? executions : null,
                symptom.executions.isPresent() ? more : null,
                seconds,
                List.of()));
    }

    /** The stretches that have too few executions, or that are a few such steps which chance may have put side by side. */
    List<PhenomenonShape> thin(List<PhenomenonShape> shapes) {
        if (symptom.executions.isEmpty()) {
            return List.of();
        }
        List<Evidence> all = shapes.stream().map(this::evidence).toList();
        int loneSteps = all.stream()
                .filter(Evidence::isTooLittle)
                .mapToInt(Evidence::slowSteps)
                .sum();
        return all.stream()
                .filter(one -> one.isTooLittle() || (one.hasThinSteps() && byChance(one, loneSteps) > BY_CHANCE))
                .map(Evidence::shape)
                .toList();
    }

    /** Only its steps that are slow count, since a stretch may bridge normal ones between two slow executions. */
    private Evidence evidence(PhenomenonShape shape) {
        double mean = Arrays.stream(shape.steps())
                .mapToDouble(step -> symptom.badness[step])
                .filter(Double::isFinite)
                .average()
                .orElse(0);
        int slowSteps = 0;
        double executions = 0;
        for (Span span : shape.spans()) {
            int[] slow = span.steps()
                    .filter(step -> symptom.badness[step] >= mean - shape.height() / 2)
                    .toArray();
            slowSteps += slow.length;
            // In a stall few executions end, so those count that would have.
            executions += Math.max(executions(Arrays.stream(slow)), timeline.seconds(slow.length) * rateBeside(span));
        }
        return new Evidence(shape, slowSteps, Math.round(executions));
    }

    /** In how many places its slow steps would lie as close together, if they and the lone ones came at random. */
    private double byChance(Evidence evidence, int loneSteps) {
        double slowShare = (double) (evidence.slowSteps + loneSteps) / timeline.size();
        return timeline.size()
                * slowShare
                * new BinomialDistribution(evidence.shape.steps().length - 1, 1 - slowShare)
                        .cumulativeProbability(evidence.shape.steps().length - evidence.slowSteps);
    }

    private double rateBeside(Span span) {
        return symptom.executions.stream()
                .flatMapToDouble(rates -> DoubleStream.of(
                        rates.mean(span.from() - FEWEST_STEPS, span.from()),
                        rates.mean(span.until(), span.until() + FEWEST_STEPS)))
                .filter(Double::isFinite)
                .min()
                .orElse(0);
    }

    private double executions(IntStream steps) {
        return symptom.executions
                .map(rates -> timeline.seconds(1)
                        * steps.mapToDouble(rates::at).filter(Double::isFinite).sum())
                .orElse(0.0);
    }

    /** The advice for the stretches that {@link #thin} returned. It quotes the figures of the strongest. */
    Optional<TooLittleData> ofStretches(List<PhenomenonShape> thin) {
        return thin.stream()
                .max(Comparator.comparingDouble(PhenomenonShape::strength))
                .map(worst -> {
                    long executions = Math.round(executions(Arrays.stream(worst.steps())));
                    long times = Math.max(2, Math.round(2.0 * FEWEST_IN_STRETCH / (double) Math.max(1, executions)));
                    return new TooLittleData(
                            String.format(
                                    Locale.ROOT,
                                    "There is too little data to judge %s from %.1f s to %.1f s: %s ended in it. Record under about %d"
                                            + " times the load.",
                                    thin.size() == 1 ? "the stretch" : thin.size() + " stretches, such as that",
                                    timeline.seconds(worst.from()),
                                    timeline.seconds(worst.until()),
                                    count(executions),
                                    times),
                            executions,
                            (times - 1) * Math.max(1, executions),
                            null,
                            thin.stream()
                                    .flatMap(shape -> shape.spans().stream())
                                    .sorted(Comparator.comparingInt(Span::from))
                                    .map(span -> span.seconds(timeline))
                                    .toList());
                });
    }

    private static String count(long executions) {
        return executions + (executions == 1 ? " execution" : " executions");
    }
}
