package dev.sonde.diff;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;

/** Judges one use case's mean latency, and its tail. */
record LatencyChange(UseCaseLatencies before, UseCaseLatencies after, boolean replicatesAreRuns) {
    /** The mean and the two percentiles. */
    static final int TESTS = 3;

    private static final double LEAST_NANOS = 1e6;
    private static final double LEAST_BEYOND = 5;

    /** The share of executions beyond a limit varies by about 15% between runs. */
    private static final Noise SHARE_NOISE = new Noise(0.02, 4);

    /** Those that are large enough to report. A percentile must have moved more than the mean did. */
    List<DiffFinding> candidates() {
        List<DiffFinding> findings = new ArrayList<>();
        double meanRatio = after.all().mean() / before.all().mean();
        for (int percent : new int[] {99, 95}) {
            double fraction = percent / 100.0;
            double old = before.all().quantile(fraction);
            double now = after.all().quantile(fraction);
            boolean enough = Math.min(before.all().count(), after.all().count()) * (1 - fraction) >= LEAST_BEYOND;
            double byMean = now > old ? Math.max(1, meanRatio) : Math.min(1, meanRatio);
            if (enough
                    && isLarge(old, now)
                    && (now / old / byMean > leastRatio()) == (now > old)
                    && isLarge(old * byMean, now)) {
                findings.add(finding(
                        "p" + percent, one -> one.quantile(fraction), beyond(Math.sqrt(old * now)), 1 - fraction));
            }
        }
        if (isLarge(before.all().mean(), after.all().mean())) {
            findings.add(finding(
                    "mean", Distribution::mean, shift(Distribution::mean).pValue(), 1));
        }
        return findings;
    }

    /**
     * Latency varies with the machine's load. One run on each side cannot show by how much, so it needs a larger
     * change.
     */
    private double leastRatio() {
        return replicatesAreRuns ? 1.25 : 2;
    }

    private boolean isLarge(double old, double now) {
        return Math.abs(now - old) >= LEAST_NANOS && Math.max(now / old, old / now) > leastRatio();
    }

    private Shift shift(ToDoubleFunction<Distribution> statistic) {
        return Shift.of(before.each(statistic), after.each(statistic), replicatesAreRuns);
    }

    /** The p-value for a change in the share of executions that take longer than this. */
    private double beyond(double nanos) {
        ReplicateCounts slow = counts(one -> one.above(nanos));
        return new ReferenceTest(slow, counts(Distribution::count).minus(slow), SHARE_NOISE).pValue();
    }

    private ReplicateCounts counts(ToDoubleFunction<Distribution> count) {
        double[] all = DoubleStream.concat(Arrays.stream(before.each(count)), Arrays.stream(after.each(count)))
                .toArray();
        return new ReplicateCounts(all, before.replicates().size());
    }

    /** Its impact is in nanoseconds. */
    private DiffFinding finding(String name, ToDoubleFunction<Distribution> statistic, double pValue, double affected) {
        double old = statistic.applyAsDouble(before.all());
        double now = statistic.applyAsDouble(after.all());
        ChangeEstimate change =
                ChangeEstimate.ofRatio(now / old, shift(statistic).margin());
        return new DiffFinding(
                before.useCase(),
                before.useCase(),
                change.asSize(pValue, 1, (now - old) * affected * before.all().count()),
                DiffFinding.Origin.of(DiffFinding.Place.LATENCY),
                Math.round(before.all().count()),
                Math.round(after.all().count()),
                null,
                DiffFinding.Source.UNKNOWN,
                new DiffFinding.Timing(name, old / 1e6, now / 1e6, null, null));
    }
}
