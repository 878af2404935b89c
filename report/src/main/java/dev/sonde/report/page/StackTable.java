package dev.sonde.report.page;

import dev.sonde.profile.Calls;
import dev.sonde.profile.Event;
import dev.sonde.profile.Operations;
import dev.sonde.profile.Sample;
import dev.sonde.profile.export.Numbering;
import dev.sonde.profile.summary.Weight;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Samples summed by stack, thread, use case and bucket of time. Buckets widen as a profile turns out long or varied,
 * so the table's size does not follow the number of samples.
 */
final class StackTable {
    private static final int MAX_BUCKETS = 512;
    private static final int MAX_ROWS = 1_500_000;
    private static final long FIRST_BUCKET_NANOS = 10_000_000;

    record Key(int node, int bucket, int thread, int useCase) {
        @Override
        public int hashCode() {
            return ((node * 1021 + bucket) * 8191 + thread) * 131 + useCase;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Key key
                    && node == key.node
                    && bucket == key.bucket
                    && thread == key.thread
                    && useCase == key.useCase;
        }
    }

    /** A use case in a bucket of time. */
    record Moment(int useCase, int bucket) {}

    final FrameTree tree = new FrameTree();
    final Numbering<String> threads = new Numbering<>();
    final Numbering<String> useCases = new Numbering<>();

    /** The rows of each event, or of each side of a comparison. */
    final Map<Event, Map<Key, Weight>> series = new LinkedHashMap<>();

    /** By method and use case. */
    final Map<List<Integer>, Long> calls = new LinkedHashMap<>();

    /** How many executions ended. */
    final Map<Moment, Long> executions = new LinkedHashMap<>();

    /** The events with runs of samples, whose number in a range of time is known only roughly. */
    final Set<Event> spread = new HashSet<>();

    private long bucketNanos = FIRST_BUCKET_NANOS;
    private long endNanos;
    private boolean timed;
    private int rows;

    Map<Key, Weight> rowsOf(Event event) {
        return series.computeIfAbsent(event, absent -> new HashMap<>());
    }

    /** Adds a sample to a series without its thread and time. */
    void addPlain(Event to, Sample sample, String useCase) {
        Key key = new Key(tree.node(sample.stack()), 0, threads.of(""), useCases.of(useCase));
        rowsOf(to).computeIfAbsent(key, absent -> new Weight()).add(sample.count(), sample.value());
    }

    /**
     * A run of samples is spread over the buckets that it spans. An exact count is not split, and goes to the middle of
     * its stretch, so that a range of buckets holds what {@link dev.sonde.profile.filter.Filter} passes.
     */
    void add(Sample sample) {
        long start = Math.max(0, sample.timeNanos());
        long span = Math.max(1, Math.min(sample.spanNanos(), Long.MAX_VALUE / 2 - start));
        timed |= sample.timeNanos() != Sample.NO_TIME;
        reach(sample.timeNanos() == Sample.NO_TIME ? 0 : start + span);
        if (sample.event().isOutcall()) {
            start += span / 2;
            span = 1;
        } else if (span > 1) {
            spread.add(sample.event());
        }
        Map<Key, Weight> to = rowsOf(sample.event());
        int node = tree.node(sample.stack());
        int thread = threads.of(sample.thread());
        int useCase = useCases.of(sample.useCase());
        long counted = 0;
        for (long at = start; at < start + span; ) {
            long until = Math.min(start + span, (at / bucketNanos + 1) * bucketNanos);
            long count = Math.round((double) sample.count() * (until - start) / span) - counted;
            to.computeIfAbsent(new Key(node, (int) (at / bucketNanos), thread, useCase), absent -> {
                        rows++;
                        return new Weight();
                    })
                    .add(count, sample.value() * (until - at) / span);
            counted += count;
            at = until;
        }
    }

    /** Like an exact count, they go to the middle of their stretch. */
    void add(Operations ended) {
        long middle = Math.max(0, ended.startNanos() + (ended.endNanos() - ended.startNanos()) / 2);
        reach(middle + 1);
        executions.merge(
                new Moment(useCases.of(ended.useCase()), (int) (middle / bucketNanos)), ended.count(), Long::sum);
    }

    private void reach(long nanos) {
        endNanos = Math.max(endNanos, nanos);
        while (reached() > MAX_BUCKETS || (rows > MAX_ROWS && reached() > 1)) {
            widen();
        }
    }

    void add(Calls counted) {
        calls.merge(List.of(tree.method(counted.method()), useCases.of(counted.useCase())), counted.count(), Long::sum);
    }

    private void widen() {
        bucketNanos *= 2;
        series.replaceAll((event, narrow) -> {
            Map<Key, Weight> wide = new HashMap<>();
            narrow.forEach((key, sum) -> wide.computeIfAbsent(
                            new Key(key.node, key.bucket / 2, key.thread, key.useCase), absent -> new Weight())
                    .add(sum));
            return wide;
        });
        Map<Moment, Long> counted = new LinkedHashMap<>(executions);
        executions.clear();
        counted.forEach((at, count) -> executions.merge(new Moment(at.useCase, at.bucket / 2), count, Long::sum));
        rows = series.values().stream().mapToInt(Map::size).sum();
    }

    /** 0 if no sample had a time. */
    long buckets() {
        return timed ? reached() : 0;
    }

    private long reached() {
        return endNanos == 0 ? 0 : (endNanos - 1) / bucketNanos + 1;
    }

    double bucketSeconds() {
        return bucketNanos / 1e9;
    }
}
