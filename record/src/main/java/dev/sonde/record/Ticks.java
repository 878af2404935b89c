package dev.sonde.record;

import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.Readings;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Turns things that happened in a stretch of time into readings, one for each tick. */
final class Ticks {
    private record Key(String metric, String part) {}

    private final long fromNanos;
    private final long untilNanos;
    private final int size;
    private final Map<Key, double[]> amounts = new LinkedHashMap<>();

    /** The given metrics read 0 unless something is added. Others are passed over. */
    Ticks(List<String> metrics, long fromNanos, long untilNanos, long tickNanos) {
        this.fromNanos = fromNanos;
        this.untilNanos = Math.max(fromNanos + 1, untilNanos);
        size = (int) Math.max(1, Math.round((double) (untilNanos - fromNanos) / tickNanos));
        metrics.forEach(metric -> amounts.put(new Key(metric, ""), new double[size]));
    }

    /** Spreads the amount over its time. What lies outside the stretch counts for the nearest tick. */
    void add(String metric, String part, long startNanos, long lengthNanos, double amount) {
        if (!amounts.containsKey(new Key(metric, ""))) {
            return;
        }
        double[] values = amounts.computeIfAbsent(new Key(metric, part), absent -> new double[size]);
        long end = startNanos + lengthNanos;
        int first = tickAt(startNanos);
        int last = tickAt(end);
        for (int tick = first; tick <= last; tick++) {
            long overlap = (tick == last ? end : edge(tick + 1)) - (tick == first ? startNanos : edge(tick));
            values[tick] += first == last ? amount : amount * overlap / lengthNanos;
        }
        if (!part.isEmpty()) {
            add(metric, "", startNanos, lengthNanos, amount);
        }
    }

    private int tickAt(long nanos) {
        return (int) Math.max(0, Math.min(size - 1, (double) (nanos - fromNanos) * size / (untilNanos - fromNanos)));
    }

    private long edge(int tick) {
        return fromNanos + Math.round((double) (untilNanos - fromNanos) * tick / size);
    }

    void writeTo(ProfileSink sink, int jvm) {
        List<Long> lengths = IntStream.range(0, size)
                .mapToObj(tick -> edge(tick + 1) - edge(tick))
                .toList();
        amounts.forEach((key, values) -> {
            List<Double> boxed = Arrays.stream(values).boxed().toList();
            sink.readings(new Readings(jvm, key.metric, 0, key.part, fromNanos, lengths, boxed));
        });
    }
}
