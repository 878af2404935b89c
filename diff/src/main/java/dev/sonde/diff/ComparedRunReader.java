package dev.sonde.diff;

import dev.sonde.common.InputException;
import dev.sonde.common.Setting;
import dev.sonde.profile.Calls;
import dev.sonde.profile.Event;
import dev.sonde.profile.Operations;
import dev.sonde.profile.Outcomes;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.Readings;
import dev.sonde.profile.Sample;
import dev.sonde.profile.Stack;
import dev.sonde.profile.Statuses;
import java.time.Duration;
import java.util.List;
import java.util.TreeMap;
import java.util.function.ObjDoubleConsumer;
import org.HdrHistogram.HistogramIterationValue;

/** Sums a profile into a {@link ComparedRun}. Memory grows with the distinct stacks, not with the samples. */
public final class ComparedRunReader implements ProfileSink {
    private static final int MAX_BLOCKS = 16;

    private final long warmUpNanos;
    private final RunTotals untimed = new RunTotals();
    private TreeMap<Long, RunTotals> blocks = new TreeMap<>();
    private long blockNanos = Duration.ofMillis(250).toNanos();

    /** Leaves out all that happened in the profile's first {@code warmUp}. */
    public ComparedRunReader(Duration warmUp) {
        warmUpNanos = warmUp.toNanos();
    }

    @Override
    public void sample(Sample sample) {
        if (!(sample.value() > 0)) {
            return;
        }
        if (sample.timeNanos() == Sample.NO_TIME) {
            untimed.add(sample, 1);
        } else {
            spread(sample.timeNanos(), sample.timeNanos() + sample.spanNanos(), (to, part) -> to.add(sample, part));
        }
    }

    @Override
    public void operations(Operations ended) {
        spread(ended.startNanos(), ended.endNanos(), (to, part) -> {
            to.operations.merge(ended.useCase(), part * ended.count(), Double::sum);
            for (HistogramIterationValue step : ended.latencyNanos().recordedValues()) {
                to.latenciesOf(ended.useCase())
                        .add((double) step.getValueIteratedTo(), part * step.getCountAtValueIteratedTo());
            }
        });
    }

    @Override
    public void outcomes(Outcomes outcomes) {
        if (outcomes.endNanos() > warmUpNanos) {
            statuses(outcomes.useCase(), outcomes.ended().statuses());
        }
    }

    /** Answers that have no time. */
    public void statuses(String useCase, Statuses counts) {
        untimed.statuses.merge(useCase, counts, Statuses::plus);
    }

    /** Executions of one latency that have no time, and may have been weighted. */
    public void latency(String useCase, double nanos, double count) {
        untimed.latenciesOf(useCase).add(nanos, count);
    }

    /** A weighted cost that has no time, and is as certain as samples of {@code sampleValue} each would be. */
    public void weighted(Event event, String useCase, Stack stack, double value, double sampleValue) {
        untimed.add(
                new RunTotals.Key(event, useCase, stack),
                new RunTotals.Weight(value / sampleValue, value, value * sampleValue));
    }

    /** Executions that have no time, and may have been weighted. */
    public void operations(String useCase, double count) {
        untimed.operations.merge(useCase, count, Double::sum);
    }

    @Override
    public void calls(Calls calls) {
        spread(
                calls.startNanos(),
                calls.endNanos(),
                (to, part) -> to.addCalls(calls.useCase(), calls.method(), part * calls.count()));
    }

    @Override
    public void readings(Readings readings) {
        if (!readings.isWhole() || !readings.metric().equals("vm.gc.cpu")) {
            return;
        }
        long start = readings.startNanos();
        for (int i = 0; i < readings.values().size(); i++) {
            long end = start + readings.lengthsNanos().get(i);
            double nanos = readings.values().get(i);
            if (nanos >= 0) {
                spread(start, end, (to, part) -> {
                    to.collectorNanos += part * nanos;
                    to.collectorMetered = true;
                });
            }
            start = end;
        }
    }

    /** The name is what messages call this run, such as its file. */
    public ComparedRun finish(String name, ProfileInfo info) {
        boolean timed = untimed.stacks.isEmpty();
        if (!timed && warmUpNanos > 0) {
            throw new InputException(name + " does not say when its samples were taken, so its warm-up cannot be"
                    + " skipped. Leave out " + Setting.WARM_UP + ".");
        }
        if (info.lostCounts()) {
            blocks.values().forEach(block -> block.calls.clear());
        }
        if (info.lostSpans()) {
            blocks.values().forEach(block -> block.operations.clear());
        }
        RunTotals whole = new RunTotals().addAll(untimed);
        blocks.values().forEach(whole::addAll);
        // Metrics are also read while the program is idle, and an idle block must not count as a replicate.
        List<RunTotals> used =
                blocks.values().stream().filter(RunTotals::hasWork).toList();
        return new ComparedRun(name, info, whole, timed ? used : List.of());
    }

    /** Shares something out among the blocks that its stretch of time overlaps, in proportion to the overlap. */
    private void spread(long startNanos, long endNanos, ObjDoubleConsumer<RunTotals> add) {
        long start = Math.max(0, startNanos) - warmUpNanos;
        long end = Math.max(start + 1, endNanos - warmUpNanos);
        if (end <= 0) {
            return;
        }
        while ((end - 1) / blockNanos >= MAX_BLOCKS) {
            widen();
        }
        for (long block = Math.max(0, start) / blockNanos; block <= (end - 1) / blockNanos; block++) {
            long from = Math.max(start, block * blockNanos);
            long overlap = Math.min(end - from, blockNanos - from % blockNanos);
            add.accept(blocks.computeIfAbsent(block, absent -> new RunTotals()), overlap / ((double) end - start));
        }
    }

    private void widen() {
        TreeMap<Long, RunTotals> wider = new TreeMap<>();
        blocks.forEach((block, totals) -> wider.merge(block / 2, totals, RunTotals::addAll));
        blocks = wider;
        blockNanos *= 2;
    }
}
