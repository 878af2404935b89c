package dev.sonde.vertical.explain;

import dev.sonde.profile.Event;
import dev.sonde.profile.Sample;
import dev.sonde.profile.metric.Series;
import dev.sonde.profile.metric.Timeline;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;

/**
 * Finds the use case's part of a metric that is kept only for the whole process. The metric says exactly how much there
 * was in a step, and the nearest samples with its {@link StackEvidence} say whose it was.
 */
final class SampledShares {
    /** A wait of so many sampling intervals, even in scattered pieces, escapes all samples only 2 times in 100. */
    private static final double INTERVALS_UNSEEN = 4;

    /** Beyond those, samples should show at least this part of a wait. The rest is of threads that are not sampled. */
    private static final double LEAST_SEEN = 0.5;

    /** The sampled nanoseconds in each step. */
    private static final class Totals {
        final double[] own;
        final double[] all;

        Totals(int steps) {
            own = new double[steps];
            all = new double[steps];
        }
    }

    private final Timeline timeline;
    private final Map<StackEvidence, Totals> allTotals = new EnumMap<>(StackEvidence.class);
    private double wallNanos;
    private double wallSamples;

    SampledShares(Timeline timeline) {
        this.timeline = timeline;
    }

    /** {@code startNanos} is the sample's time on the timeline's clock. */
    void add(Sample sample, long startNanos, Iterable<StackEvidence> shown, boolean own) {
        // A virtual thread's wait is one sample of its exact length, and says nothing of the interval.
        if (sample.event().equals(Event.WALL) && (sample.count() > 1 || sample.spanNanos() == 0)) {
            wallNanos += sample.value();
            wallSamples += (double) sample.count();
        }
        long first = startNanos / timeline.stepNanos();
        long last = (startNanos + sample.spanNanos()) / timeline.stepNanos();
        for (StackEvidence evidence : shown) {
            if (evidence.event().equals(sample.event())
                    && !(evidence.isInUseCasesOnly() && sample.useCase().isEmpty())) {
                Totals totals = allTotals.computeIfAbsent(evidence, absent -> new Totals(timeline.size()));
                double part = sample.value() / (double) (last - first + 1);
                for (long step = first; step <= last && step < timeline.size(); step++) {
                    totals.all[(int) step] += part;
                    totals.own[(int) step] += own ? part : 0;
                }
            }
        }
    }

    Series ownPart(Series whole, StackEvidence evidence) {
        int size = timeline.size();
        Totals totals = allTotals.getOrDefault(evidence, new Totals(size));
        double[] own = runningSums(totals.own);
        double[] all = runningSums(totals.all);
        boolean isWait = evidence.event().equals(Event.WALL)
                && whole.metric().unit().equals(Event.NANOSECONDS)
                && wallSamples > 0;
        double[] waited = runningSums(whole.stream()
                .map(rate -> isWait && rate > 0 ? rate * timeline.seconds(1) : 0)
                .toArray());
        double unseen = INTERVALS_UNSEEN * wallNanos / Math.max(1, wallSamples);
        return whole.with(size, step -> {
            for (int reach = 0; reach < 2 * size; reach = Math.max(1, 2 * reach)) {
                int from = Math.max(0, step - reach);
                int until = Math.min(size, step + reach + 1);
                double ofAnyone =
                        Math.max(all[until] - all[from], LEAST_SEEN * (waited[until] - waited[from] - unseen));
                if (ofAnyone > 0) {
                    return whole.at(step) * Math.min(1, (own[until] - own[from]) / ofAnyone);
                }
            }
            // The wait is too brief to be sampled, and no sample shows another thread waiting, so all of it counts.
            return whole.at(step);
        });
    }

    /** At each index, the sum of the values before it. */
    private static double[] runningSums(double[] values) {
        double[] sums = new double[values.length + 1];
        Arrays.setAll(sums, i -> i == 0 ? 0 : sums[i - 1] + values[i - 1]);
        return sums;
    }
}
