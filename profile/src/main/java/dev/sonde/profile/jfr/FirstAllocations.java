package dev.sonde.profile.jfr;

import dev.sonde.profile.jfr.JfrSample.SampledThread;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;

/**
 * Corrects each thread's first {@code jdk.ObjectAllocationSample}. A sample's weight is all that its thread allocated
 * since its last sample, so the first also holds the bytes from before the recording (JDK-8307488).
 */
final class FirstAllocations {
    /** Past this, threads are forgotten, and their next sample is bounded as a first one is. */
    private static final int MAX_THREADS = 100_000;

    /** The JDK begins a chunk as it ends the last. A longer pause means that another recording has begun. */
    private static final long MAX_PAUSE_NANOS = 100_000_000;

    /** The most that a sample keeps if its chunk is too quiet to have another: the interval of Sonde's own samples. */
    private static final long LONE_SAMPLE_BYTES = 1 << 20;

    /** What one chunk says of one thread. */
    private static final class History {
        long firstTicks = Long.MAX_VALUE;
        long firstBytes;
        long largestLaterBytes;
        long countedTicks = Long.MAX_VALUE;
        long countedBytes;
        boolean started;

        void sample(long ticks, long bytes) {
            largestLaterBytes = Math.max(largestLaterBytes, ticks < firstTicks ? firstBytes : bytes);
            if (ticks < firstTicks) {
                firstTicks = ticks;
                firstBytes = bytes;
            }
        }

        void counted(long ticks, long bytes) {
            if (ticks < countedTicks) {
                countedTicks = ticks;
                countedBytes = bytes;
            }
        }
    }

    private record First(long ticks, long written, long bytes) {}

    private final JfrWarnings caveats;
    private final Set<Long> sampled = new HashSet<>();
    private final Map<Long, First> firsts = new HashMap<>();

    /** What each possible carrier of virtual threads allocated before the recording, until it is taken off a sample. */
    private final NavigableSet<Long> carriersBytes = new TreeSet<>();

    private long endEpochNanos;

    FirstAllocations(JfrWarnings caveats) {
        this.caveats = caveats;
    }

    /** Takes each of the JDK's chunks before its samples are read. */
    void enter(Chunk chunk, boolean hasSamples) {
        if (Math.abs(chunk.header.startEpochNanos() - endEpochNanos) > MAX_PAUSE_NANOS
                || sampled.size() > MAX_THREADS) {
            sampled.clear();
        }
        endEpochNanos = chunk.header.endEpochNanos();
        firsts.clear();
        carriersBytes.clear();
        if (hasSamples) {
            correct(chunk, histories(chunk));
        }
    }

    /** The bytes of a sample that were allocated during the recording. */
    long bytes(long thread, long ticks, long written) {
        First first = firsts.get(thread);
        return first != null && first.ticks == ticks && first.written == written ? first.bytes : written;
    }

    private static Map<Long, History> histories(Chunk chunk) {
        Map<Long, History> threads = new HashMap<>();
        chunk.walk(type -> switch (type.name) {
            case "jdk.ObjectAllocationSample" ->
                () -> of(threads, type, "eventThread").sample(type.number("startTime"), type.number("weight"));
            case "jdk.ThreadAllocationStatistics" ->
                () -> of(threads, type, "thread").counted(type.number("startTime"), type.number("allocated"));
            case "jdk.ThreadStart" -> () -> of(threads, type, "thread").started = true;
            default -> null;
        });
        return threads;
    }

    private static History of(Map<Long, History> threads, Type event, String field) {
        return threads.computeIfAbsent(event.number(field), id -> new History());
    }

    private void correct(Chunk chunk, Map<Long, History> threads) {
        long countedTicks = threads.values().stream()
                .mapToLong(one -> one.countedTicks)
                .min()
                .orElseThrow();
        long largest = threads.values().stream()
                .mapToLong(one -> one.largestLaterBytes)
                .max()
                .orElseThrow();
        if (sampled.isEmpty()) {
            threads.forEach((id, thread) -> {
                if (thread.firstTicks == Long.MAX_VALUE
                        && thread(chunk, id).name().startsWith("ForkJoinPool-")) {
                    carriersBytes.add(thread.countedBytes);
                }
            });
        }
        threads.entrySet().stream()
                .filter(entry -> entry.getValue().firstTicks != Long.MAX_VALUE)
                .sorted(Map.Entry.comparingByValue((a, b) -> Long.compare(a.firstTicks, b.firstTicks)))
                .forEach(entry -> {
                    History thread = entry.getValue();
                    if (sampled.add(entry.getKey())) {
                        long bytes = thread(chunk, entry.getKey()).virtual()
                                ? withoutCarriersEarlierBytes(thread.firstBytes)
                                : withoutEarlierBytes(thread, countedTicks, largest);
                        firsts.put(entry.getKey(), new First(thread.firstTicks, thread.firstBytes, bytes));
                    }
                });
    }

    private static SampledThread thread(Chunk chunk, long id) {
        return chunk.constants.threads.getOrDefault(id, Constants.NO_THREAD);
    }

    /** @param countedTicks when the JDK first counted the bytes of all threads, which by default it does at once */
    private long withoutEarlierBytes(History thread, long countedTicks, long largestOfAll) {
        if (thread.countedTicks < thread.firstTicks && thread.firstBytes > thread.countedBytes) {
            return thread.firstBytes - thread.countedBytes;
        }
        if (thread.started || (countedTicks < thread.firstTicks && thread.countedTicks > thread.firstTicks)) {
            return thread.firstBytes;
        }
        // The earlier bytes are unknown, or an earlier recording reported some. So the sample is capped at the size of
        // the others.
        long bound = thread.largestLaterBytes > 0 ? thread.largestLaterBytes : largestOfAll;
        if (bound == 0 && countedTicks == Long.MAX_VALUE) {
            caveats.unweighedAllocation();
            return 0;
        }
        return Math.min(thread.firstBytes, bound > 0 ? bound : LONE_SAMPLE_BYTES);
    }

    /**
     * The JDK counts bytes by carrier, but the sample names only the virtual thread. So the carrier is taken to be the
     * one with the most earlier bytes that still fit in the sample.
     */
    private long withoutCarriersEarlierBytes(long written) {
        Long past = carriersBytes.lower(written);
        if (past == null) {
            return written;
        }
        carriersBytes.remove(past);
        return written - past;
    }
}
