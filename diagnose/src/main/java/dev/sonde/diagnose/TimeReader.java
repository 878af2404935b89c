package dev.sonde.diagnose;

import dev.sonde.profile.Event;
import dev.sonde.profile.Execution;
import dev.sonde.profile.Operations;
import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.Repeats;
import dev.sonde.profile.Sample;
import dev.sonde.profile.Spending;
import dev.sonde.profile.Stack;
import dev.sonde.profile.summary.Breakdown;
import dev.sonde.profile.summary.Weight;
import dev.sonde.search.contrast.Tails;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.LongPredicate;

/** Gathers what the detectors need from some of a profile's time. */
final class TimeReader implements ProfileSink {
    /** The executions that ended in one of the agent's batches, which is the finest step of a use case's figures. */
    record BatchTotals(long endNanos, long executions, double latencyNanos) {
        BatchTotals plus(BatchTotals other) {
            return new BatchTotals(endNanos, executions + other.executions, latencyNanos + other.latencyNanos);
        }
    }

    record Callee(String useCase, String kind, String text) {}

    final Breakdown breakdown = new Breakdown();
    final Tails tails = new Tails();
    final Map<Callee, Repeats.Counts> repeats = new HashMap<>();

    /** By their start. */
    final NavigableMap<Long, BatchTotals> batches = new TreeMap<>();

    /** By use case, which is empty for the work outside all. */
    final Map<String, Map<Event, Map<Stack, Weight>>> stacks = new TreeMap<>();

    final LongPredicate times;
    boolean hasClassFiles;

    /** It takes what lies at the times, in nanoseconds since the profile began, that pass. */
    TimeReader(LongPredicate times) {
        this.times = times;
    }

    private boolean takes(long startNanos, long endNanos) {
        return times.test(startNanos + (endNanos - startNanos) / 2);
    }

    @Override
    public void sample(Sample sample) {
        if (!takes(sample.timeNanos(), sample.timeNanos() + sample.spanNanos())) {
            return;
        }
        if (sample.event().isOutcall()) {
            breakdown.sample(sample);
            tails.sample(sample);
        } else {
            stacks.computeIfAbsent(sample.useCase(), absent -> new HashMap<>())
                    .computeIfAbsent(sample.event(), absent -> new LinkedHashMap<>())
                    .computeIfAbsent(sample.stack(), absent -> new Weight())
                    .add(sample.count(), sample.value());
        }
    }

    @Override
    public void operations(Operations operations) {
        if (operations.count() == 0 || !takes(operations.startNanos(), operations.endNanos())) {
            return;
        }
        if (batches.isEmpty()) {
            // What a program does before its first execution is its start-up.
            stacks.remove("");
        }
        double nanos = operations.latencyNanos().getMean() * (double) operations.count();
        batches.merge(
                operations.startNanos(),
                new BatchTotals(operations.endNanos(), operations.count(), nanos),
                BatchTotals::plus);
        breakdown.operations(operations);
        tails.operations(operations);
    }

    @Override
    public void spending(Spending spending) {
        if (takes(spending.startNanos(), spending.endNanos())) {
            breakdown.spending(spending);
            tails.spending(spending);
        }
    }

    @Override
    public void repeats(Repeats more) {
        if (takes(more.startNanos(), more.endNanos())) {
            Callee callee = new Callee(
                    more.useCase(), more.callee().event().name(), more.callee().text());
            repeats.merge(callee, more.counts(), Repeats.Counts::plus);
        }
    }

    @Override
    public void execution(Execution execution) {
        if (times.test(execution.startNanos() + execution.latencyNanos())) {
            tails.execution(execution);
        }
    }

    @Override
    public void classFile(String className, ByteBuffer content) {
        hasClassFiles = true;
    }

    long executions() {
        return batches.values().stream().mapToLong(BatchTotals::executions).sum();
    }
}
