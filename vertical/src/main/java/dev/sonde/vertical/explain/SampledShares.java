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
    private static final class Tally {
        final double[] own;
        final double[] all;

        Tally(int steps) {
            own = new double[steps];
            all = new double[steps];
        }
    }

    private final Timeline timeline;
    private final Map<StackEvidence, Tally> tallies = new EnumMap<>(StackEvidence.class);
    private double wallNanos;
    private double wallSamples;

    SampledShares(Timeline timeline) {
        this.timeline = timeline;
    }

    /** {@code startNanos} is the sample's time on the timeline's clock. */
    void add(Sample sample, long startNanos, Iterable<StackEvidence> footprints, boolean own) {
        // A virtual thread's wait is one sample of its exact length, and says nothing of the interval.
        if (sample.event().equals(Event.WALL) && (sample.count() > 1 || sample.spanNanos() == 0)) {
            wallNanos += sample.value();
            wallSamples += (double) sample.count();
        }
        long first = startNanos / timeline.stepNanos();
        long last = (startNanos + sample.spanNanos()) / timeline.stepNanos();
        for (StackEvidence footprint : footprints) {
            if (footprint.event().equals(sample.event())
                    && !(footprint.isInUseCasesOnly() && sample.useCase().isEmpty())) {
                Tally tally = tallies.computeIfAbsent(footprint, absent -> new Tally(timeline.size()));
                double part = sample.value() / (double) (last - first + 1);
                for (long step = first; step <= last && step < timeline.size(); step++) {
                    tally.all[(int) step] += part;
                    tally.own[(int) step] += own ? part : 0;
                }
            }
        }
    }

    Series ownPart(Series whole, StackEvidence footprint) {
        int size = timeline.size();
        Tally tally = tallies.getOrDefault(footprint, new Tally(size));
        double[] own = runningSums(tally.own);
        double[] all = runningSums(tally.all);
        boolean isWait = footprint.event().equals(Event.WALL)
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
            // It is too brief for samples, and none of them shows another thread at it.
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
