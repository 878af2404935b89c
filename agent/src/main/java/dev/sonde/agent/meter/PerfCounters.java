package dev.sonde.agent.meter;

import dev.sonde.wire.Wire;
import dev.sonde.wire.meter.HostThread;
import dev.sonde.wire.meter.MetricSource;
import dev.sonde.wire.meter.PendingReadings;
import dev.sonde.wire.meter.ThreadTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The metrics that come through perf_event_open: the hardware's, and those of the kernel that take the same way. */
final class PerfCounters implements MetricSource {
    private final ThreadTable threads;

    /** Opened on each thread of the first reading and inherited, so they miss no thread however short its life. */
    private final Map<PerfEvent, List<PerfCounter>> ofProcess = new EnumMap<>(PerfEvent.class);

    private final Map<PerfEvent, MultiplexScaling> estimates = new EnumMap<>(PerfEvent.class);
    private final Map<Integer, Map<PerfEvent, PerfCounter>> ofThreads = new ConcurrentHashMap<>();
    private final AtomicLong refused = new AtomicLong();
    private volatile Set<PerfEvent> offered = Set.of();

    PerfCounters(ThreadTable threads) {
        this.threads = threads;
    }

    @Override
    public List<String> metrics() {
        return Arrays.stream(PerfEvent.values()).map(event -> event.metric).toList();
    }

    @Override
    public void read(PendingReadings out) throws IOException {
        if (out.isFirst()) {
            openAll(out);
        }
        ofProcess.forEach((event, counters) -> {
            long[] sums = new long[3];
            counters.forEach(counter -> counter.addTo(sums));
            out.process.total(
                    event.metric,
                    estimates
                            .computeIfAbsent(event, absent -> new MultiplexScaling())
                            .after(sums));
        });
        Set<Integer> alive = new HashSet<>();
        for (HostThread thread : threads.all()) {
            alive.add(thread.tid);
            if (!thread.isAgent() && (out.isFirst() || thread.ranUntilNanos > out.fromNanos)) {
                countersOf(thread.tid)
                        .forEach((event, counter) -> thread.metrics.total(event.metric, counter.estimate()));
            }
        }
        for (int tid : List.copyOf(ofThreads.keySet())) {
            // A probe may have opened the counters of a thread that is newer than the table.
            if (!alive.contains(tid) && !Files.exists(Path.of("/proc/self/task/" + tid))) {
                ofThreads.getOrDefault(tid, Map.of()).values().forEach(PerfCounter::close);
                ofThreads.remove(tid);
            }
        }
    }

    private void openAll(PendingReadings out) throws IOException {
        for (PerfEvent event : PerfEvent.values()) {
            if (out.wants(event.metric)) {
                List<PerfCounter> counters = new ArrayList<>();
                try {
                    for (HostThread thread : threads.all()) {
                        PerfCounter.open(event, thread.tid, true).ifPresent(counters::add);
                    }
                    ofProcess.put(event, counters);
                } catch (IOException e) {
                    counters.forEach(PerfCounter::close);
                    out.causes.put(event.metric, String.valueOf(e.getMessage()));
                }
            }
        }
        offered = Set.copyOf(ofProcess.keySet());
    }

    private synchronized Map<PerfEvent, PerfCounter> countersOf(int tid) {
        return ofThreads.computeIfAbsent(tid, absent -> {
            Map<PerfEvent, PerfCounter> counters = new EnumMap<>(PerfEvent.class);
            for (PerfEvent event : offered) {
                try {
                    PerfCounter.open(event, tid, false).ifPresent(counter -> counters.put(event, counter));
                } catch (IOException outOfDescriptors) {
                    refused.incrementAndGet();
                }
            }
            return counters;
        });
    }

    void drainTo(Wire.Batch.Builder batch) {
        long count = refused.getAndSet(0);
        if (count > 0) {
            batch.setEventsLost(true)
                    .putLosses("counters of single threads could not be opened; raise ulimit -n", count);
        }
    }

    /** Probes may fire before the first reading, so the counter is looked for until it is there. */
    LongSupplier ofOwnThread(String metric) {
        return new LongSupplier() {
            private @Nullable PerfCounter counter;
            private boolean looked;

            @Override
            public long getAsLong() {
                if (!looked && !offered.isEmpty()) {
                    looked = true;
                    countersOf(Syscalls.threadId())
                            .forEach((event, one) -> counter = event.metric.equals(metric) ? one : counter);
                }
                double value = counter == null ? Double.NaN : counter.estimate();
                return Double.isNaN(value) ? -1 : (long) value;
            }
        };
    }

    @Override
    public synchronized void close() {
        offered = Set.of();
        ofProcess.values().forEach(counters -> counters.forEach(PerfCounter::close));
        ofThreads.values().forEach(counters -> counters.values().forEach(PerfCounter::close));
    }
}
