package dev.sonde.report.page;

import dev.sonde.profile.Calls;
import dev.sonde.profile.Event;
import dev.sonde.profile.Sample;
import dev.sonde.profile.export.Numbering;
import dev.sonde.profile.summary.Weight;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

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

    final FrameTree tree = new FrameTree();
    final Numbering<String> threads = new Numbering<>();
    final Numbering<String> useCases = new Numbering<>();

    /** The rows of each event, or of each side of a comparison. */
    final Map<Event, Map<Key, Weight>> series = new LinkedHashMap<>();

    /** By method and use case. */
    final Map<List<Integer>, Long> calls = new LinkedHashMap<>();

    private long bucketNanos = FIRST_BUCKET_NANOS;
    private long endNanos;
    private int rows;

    Map<Key, Weight> rowsOf(Event event) {
        return series.computeIfAbsent(event, absent -> new HashMap<>());
    }

    /** Adds a sample to a series without its thread and time. */
    void addPlain(Event to, Sample sample, String useCase) {
        Key key = new Key(tree.node(sample.stack()), 0, threads.of(""), useCases.of(useCase));
        rowsOf(to).computeIfAbsent(key, absent -> new Weight()).add(sample.count(), sample.value());
    }

    /** A run of samples is spread over the buckets that it spans. */
    void add(Sample sample) {
        long start = Math.max(0, sample.timeNanos());
        long span = Math.max(1, Math.min(sample.spanNanos(), Long.MAX_VALUE / 2 - start));
        if (sample.timeNanos() != Sample.NO_TIME) {
            endNanos = Math.max(endNanos, start + span);
        }
        while (buckets() > MAX_BUCKETS || (rows > MAX_ROWS && buckets() > 1)) {
            widen();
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
        rows = series.values().stream().mapToInt(Map::size).sum();
    }

    /** 0 if no sample had a time. */
    long buckets() {
        return endNanos == 0 ? 0 : (endNanos - 1) / bucketNanos + 1;
    }

    double bucketSeconds() {
        return bucketNanos / 1e9;
    }
}
