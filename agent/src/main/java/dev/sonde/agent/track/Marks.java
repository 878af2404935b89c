package dev.sonde.agent.track;

import dev.sonde.agent.bridge.Carrier;
import dev.sonde.agent.budget.BudgetShares;
import dev.sonde.agent.budget.HeapBudget;
import dev.sonde.agent.hook.Hook;
import dev.sonde.wire.Wire;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** The counters and events that the application reports through the API. */
final class Marks implements HookHandler {
    /** A counter with its places in two maps and in a batch, beside its name. */
    private static final int COUNTER_BYTES = 250;

    /** An event's message and place in the queue, and each attribute's place in its map, beside their texts. */
    private static final int EVENT_BYTES = 200;

    private static final int ATTRIBUTE_BYTES = 48;
    private static final int MAX_ATTRIBUTES = 16;
    private static final int MAX_CHARS = 200;

    private final ConcurrentMap<String, LongAdder> counters = new ConcurrentSkipListMap<>();
    private final BudgetShares shares;
    private final Queue<Wire.Happening> events = new ConcurrentLinkedQueue<>();
    private final AtomicInteger waiting = new AtomicInteger();
    private final Losses losses;

    /** Each counter's total at the last batch. */
    private final Map<String, Long> reported = new HashMap<>();

    Marks(Losses losses, BudgetShares shares) {
        this.shares = shares;
        this.losses = losses;
    }

    @Override
    public @Nullable Object enter(Hook hook, Object name, @Nullable Object detail, int number) {
        if (hook == Hook.COUNT) {
            count((String) name, detail instanceof Long amount ? amount : 0);
        } else {
            event((String) name, detail instanceof Map<?, ?> attributes ? attributes : Map.of());
        }
        return null;
    }

    private void count(String name, long amount) {
        LongAdder counter = counters.get(cut(name));
        if (counter == null && shares.apiCounters.reserve(COUNTER_BYTES + HeapBudget.bytesOf(cut(name)))) {
            counter = counters.computeIfAbsent(cut(name), absent -> new LongAdder());
        }
        if (counter == null) {
            losses.add(Losses.Cause.MARK);
        } else {
            counter.add(amount);
        }
    }

    private void event(String name, Map<?, ?> attributes) {
        Wire.Happening.Builder event = Wire.Happening.newBuilder()
                .setName(cut(name))
                .setTimeNanos(System.nanoTime())
                .setThreadId(Carrier.idOf(Thread.currentThread()))
                .setThread(cut(Thread.currentThread().getName()));
        attributes.entrySet().stream()
                .limit(MAX_ATTRIBUTES)
                .forEach(attribute -> event.putAttributes(cut(attribute.getKey()), cut(attribute.getValue())));
        Wire.Happening built = event.build();
        if (shares.passing.reserve(bytesOf(built))) {
            events.add(built);
            waiting.incrementAndGet();
        } else {
            losses.add(Losses.Cause.MARK);
        }
    }

    /** Names are mostly constants, which every event shares. */
    private static long bytesOf(Wire.Happening event) {
        long bytes = EVENT_BYTES + (long) event.getName().length();
        for (Map.Entry<String, String> attribute : event.getAttributesMap().entrySet()) {
            bytes += ATTRIBUTE_BYTES + attribute.getKey().length() + HeapBudget.bytesOf(attribute.getValue());
        }
        return bytes;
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
            Wire.Happening event = events.remove();
            batch.addHappenings(event);
            shares.passing.release(bytesOf(event));
            waiting.decrementAndGet();
        }
    }
}
