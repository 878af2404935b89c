package dev.sonde.vertical.explain;

import dev.sonde.common.InputException;
import dev.sonde.common.Setting;
import dev.sonde.profile.metric.Metric;
import dev.sonde.profile.metric.Series;
import dev.sonde.profile.metric.Timeline;
import dev.sonde.vertical.explain.TimeWarping.Anchor;
import dev.sonde.vertical.trace.LayeredRun;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.stat.regression.SimpleRegression;

/** Puts the metrics that only another run of the same program has on the first run's clock. */
final class RunAlignment {
    /** Events that come more often are no milestones of a run, but its ordinary work. */
    private static final int MAX_MILESTONES = 2000;

    /** Where both runs did the same amount of work, each such part of it is a milestone. */
    private static final int PARTS_OF_WORK = 20;

    final List<Series> added;
    final Explanation.Joined joined;

    /** For each of the other run's steps, when it was on the first run's clock; -1 if never. */
    private final long[] firstNanos;

    private final long stepNanos;

    /** {@code timeline} is the first run's, with what has been joined to it so far. */
    RunAlignment(LayeredRun first, Timeline timeline, LayeredRun other) {
        String shared = Stream.of(Metric.LATENCY, "os.cpu.time")
                .filter(name -> Stream.of(timeline, other.timeline())
                        .allMatch(one -> one.find(name)
                                .filter(series -> series.mean() > 0)
                                .isPresent()))
                .findFirst()
                .orElseThrow(() -> new InputException(other.file() + " and " + first.file()
                        + " share no metric to align them by. Record both with the same " + Setting.USE_CASE + "."));
        double[] own = profile(timeline, shared);
        double[] others = profile(other.timeline(), shared);
        List<Anchor> anchors = anchors(first, other, own, others);
        TimeWarping warp = new TimeWarping(own, others, anchors);
        added = other.timeline().all().stream()
                .filter(series -> timeline.find(series.name()).isEmpty())
                .map(series -> series.with(
                        own.length,
                        step -> warp.from[step] < 0 ? Double.NaN : series.mean(warp.from[step], warp.until[step])))
                .toList();
        stepNanos = other.timeline().stepNanos();
        firstNanos = new long[others.length];
        Arrays.fill(firstNanos, -1);
        IntStream.range(0, own.length)
                .filter(step -> warp.from[step] >= 0)
                .forEach(step ->
                        Arrays.fill(firstNanos, warp.from[step], warp.until[step], step * timeline.stepNanos()));
        SimpleRegression fit = new SimpleRegression();
        IntStream.range(0, own.length)
                .filter(step -> warp.from[step] >= 0 && Double.isFinite(own[step] + others[warp.from[step]]))
                .forEach(step -> fit.addData(own[step], others[warp.from[step]]));
        joined = new Explanation.Joined(
                other.file(), added.size(), Math.max(0, anchors.size() - 2), Double.isNaN(fit.getR()) ? 0 : fit.getR());
    }

    /** A time of the other run on the first one's clock, or -1. */
    long onFirstClock(long nanos) {
        return nanos < 0 || nanos / stepNanos >= firstNanos.length ? -1 : firstNanos[(int) (nanos / stepNanos)];
    }

    /** The logarithm about its median, since one run may be slower throughout. */
    private static double[] profile(Timeline timeline, String metric) {
        double[] logs = timeline.find(metric).orElseThrow().stream()
                .map(value -> value > 0 ? Math.log(value) : Double.NaN)
                .toArray();
        double median = StepStatistics.quantile(Arrays.stream(logs), 0.5);
        return Arrays.stream(logs).map(value -> value - median).toArray();
    }

    private static List<Anchor> anchors(LayeredRun first, LayeredRun other, double[] own, double[] others) {
        List<Anchor> milestones = new ArrayList<>();
        first.moments().forEach((name, times) -> {
            List<Long> theirs = other.moments().getOrDefault(name, List.of());
            for (int i = 0; i < times.size() && times.size() == theirs.size() && times.size() <= MAX_MILESTONES; i++) {
                milestones.add(new Anchor((int) (times.get(i) / first.timeline().stepNanos()), (int)
                        (theirs.get(i) / other.timeline().stepNanos())));
            }
        });
        if (milestones.isEmpty()) {
            milestones.addAll(byWork(work(first.timeline()), work(other.timeline())));
        }
        milestones.sort(Comparator.comparingInt(Anchor::first).thenComparingInt(Anchor::second));
        int[] ownSteps = measuredSteps(own);
        int[] otherSteps = measuredSteps(others);
        Anchor end = new Anchor(ownSteps[ownSteps.length - 1], otherSteps[otherSteps.length - 1]);
        List<Anchor> anchors = new ArrayList<>(List.of(new Anchor(ownSteps[0], otherSteps[0])));
        for (Anchor next : milestones) {
            Anchor last = anchors.get(anchors.size() - 1);
            if (next.first() > last.first()
                    && next.second() > last.second()
                    && next.first() < end.first()
                    && next.second() < end.second()) {
                anchors.add(next);
            }
        }
        anchors.add(end);
        return anchors;
    }

    private static int[] measuredSteps(double[] values) {
        return IntStream.range(0, values.length)
                .filter(step -> !Double.isNaN(values[step]))
                .toArray();
    }

    /** The operations done by the end of each step. */
    private static double[] work(Timeline timeline) {
        double[] done = timeline.find(Metric.THROUGHPUT).stream()
                .flatMapToDouble(Series::stream)
                .map(rate -> Double.isNaN(rate) ? 0 : rate * timeline.seconds(1))
                .toArray();
        Arrays.parallelPrefix(done, Double::sum);
        return done;
    }

    private static List<Anchor> byWork(double[] own, double[] others) {
        double total = own.length == 0 || others.length == 0 ? 0 : own[own.length - 1];
        if (total == 0 || Math.abs(others[others.length - 1] / total - 1) > 0.005) {
            return List.of();
        }
        return IntStream.range(1, PARTS_OF_WORK)
                .mapToDouble(part -> total * part / PARTS_OF_WORK)
                .mapToObj(done -> new Anchor(stepOf(own, done), stepOf(others, done)))
                .toList();
    }

    private static int stepOf(double[] work, double done) {
        return (int) Arrays.stream(work).filter(reached -> reached < done).count();
    }
}
