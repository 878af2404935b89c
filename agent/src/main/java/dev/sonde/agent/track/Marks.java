package dev.sonde.agent.track;

import dev.sonde.agent.bridge.Carrier;
import dev.sonde.wire.Wire;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;

/** The counters and events that the application reports through the API. */
final class Marks {
    private static final int MAX_COUNTERS = 1000;
    private static final int MAX_WAITING_EVENTS = 5000;
    private static final int MAX_ATTRIBUTES = 16;
    private static final int MAX_CHARS = 200;

    private final ConcurrentMap<String, LongAdder> counters = new ConcurrentSkipListMap<>();
    private final AtomicInteger names = new AtomicInteger();
    private final Queue<Wire.Happening> events = new ConcurrentLinkedQueue<>();
    private final AtomicInteger waiting = new AtomicInteger();
    private final Losses losses;

    /** Each counter's total at the last batch. */
    private final Map<String, Long> reported = new HashMap<>();

    Marks(Losses losses) {
        this.losses = losses;
    }

    void count(String name, long amount) {
        LongAdder counter = counters.get(cut(name));
        if (counter == null && names.get() < MAX_COUNTERS) {
            names.incrementAndGet();
            counter = counters.computeIfAbsent(cut(name), absent -> new LongAdder());
        }
        if (counter == null) {
            losses.add(Losses.Cause.MARK);
        } else {
            counter.add(amount);
        }
    }

    void event(String name, Map<?, ?> attributes) {
        if (waiting.get() >= MAX_WAITING_EVENTS) {
            losses.add(Losses.Cause.MARK);
            return;
        }
        Wire.Happening.Builder event = Wire.Happening.newBuilder()
                .setName(cut(name))
                .setTimeNanos(System.nanoTime())
                .setThreadId(Carrier.idOf(Thread.currentThread()))
                .setThread(cut(Thread.currentThread().getName()));
        attributes.entrySet().stream()
                .limit(MAX_ATTRIBUTES)
                .forEach(attribute -> event.putAttributes(cut(attribute.getKey()), cut(attribute.getValue())));
        waiting.incrementAndGet();
        events.add(event.build());
    }

    private static String cut(Object value) {
        String text = String.valueOf(value);
        return text.length() > MAX_CHARS ? text.substring(0, MAX_CHARS) : text;
    }

    void read(Gauges out) {
        counters.forEach((name, counter) -> out.total("application.counter", name, (double) counter.sum()));
    }

    void drainTo(Wire.Batch.Builder batch) {
        counters.forEach((name, counter) -> {
            long total = counter.sum();
            batch.putCounters(name, total - reported.getOrDefault(name, 0L));
            reported.put(name, total);
        });
        for (int left = waiting.get(); left > 0 && !events.isEmpty(); left--) {
            batch.addHappenings(events.remove());
            waiting.decrementAndGet();
        }
    }
}
