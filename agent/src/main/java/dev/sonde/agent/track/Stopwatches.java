package dev.sonde.agent.track;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.AbstractOwnableSynchronizer;
import org.jspecify.annotations.Nullable;

/** The timed calls of the library layer. */
final class Stopwatches {
    private static final String LOCK = "library.lock.wait";
    private static final String PARK = "library.park.wait";
    private static final String JDBC = "library.jdbc.time";

    /** Outside a use case, a thread that waits in one of these is merely idle. */
    private static final List<String> IN_USE_CASES = List.of(PARK, "library.socket.read", "library.socket.write");

    private static final List<String> ANYWHERE =
            List.of(LOCK, JDBC, "library.pool.wait", "library.file.read", "library.file.write", "library.file.sync");

    private final Map<String, Stopwatch> byMetric = new HashMap<>();
    private final Map<String, Stopwatch> anywhere = new HashMap<>();
    private final HandOverTracker handOvers;

    /** The agent's own threads count as being inside every call already. */
    @SuppressWarnings("ThreadLocalUsage") // A new plan must not find the bits of the last one.
    private final ThreadLocal<int[]> running = ThreadLocal.withInitial(
            () -> new int[] {Thread.currentThread().getName().startsWith("sonde-") ? -1 : 0});

    Stopwatches(List<String> metrics, HandOverTracker handOvers) {
        this.handOvers = handOvers;
        for (String metric : metrics) {
            if (IN_USE_CASES.contains(metric) || ANYWHERE.contains(metric)) {
                byMetric.put(metric, new Stopwatch(running, 1 << byMetric.size()));
            }
        }
        anywhere.putAll(byMetric);
        IN_USE_CASES.forEach(anywhere::remove);
    }

    void preloadClasses() {
        running.get()[0] = 0;
        park(this);
        byMetric.keySet().forEach(this::start);
        byMetric.values().forEach(Stopwatch::stop);
        running.remove();
    }

    /** The time in statements, if the plan measures it. */
    @Nullable
    Stopwatch ofStatements() {
        return byMetric.get(JDBC);
    }

    @Nullable
    Object start(String metric) {
        Stopwatch stopwatch = anywhere.get(metric);
        if (stopwatch == null && handOvers.isInUseCase()) {
            stopwatch = byMetric.get(metric);
        }
        return stopwatch == null ? null : stopwatch.start();
    }

    @Nullable
    Object park(Object blocker) {
        // Latches and semaphores are synchronizers too, but of another package; conditions are none.
        boolean onLock = blocker instanceof java.util.concurrent.locks.StampedLock
                || (blocker instanceof AbstractOwnableSynchronizer
                        && blocker.getClass().getName().startsWith("java.util.concurrent.locks."));
        return start(onLock ? LOCK : PARK);
    }

    void read(Gauges out) {
        byMetric.forEach((metric, stopwatch) -> {
            out.total(metric, "", (double) stopwatch.totalNanos(System.nanoTime()));
            if (metric.equals(JDBC)) {
                out.total("library.jdbc.calls", "", (double) stopwatch.calls());
            }
        });
    }
}
