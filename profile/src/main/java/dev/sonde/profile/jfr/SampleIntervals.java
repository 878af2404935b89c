package dev.sonde.profile.jfr;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.LongStream;

/** The times between one thread's consecutive CPU samples, which show the period of the timer that took them. */
final class SampleIntervals {
    /** Enough to know any share to about 2%. */
    private static final int MAX_GAPS = 4096;

    /** Chance puts a gap on a tick of 3.3 ms or more 6 times in 100, and half of eight gaps once in 1,000. */
    private static final int MIN_GAPS = 8;

    /** Of kernels built with 100, 250, 300 and 1,000 ticks a second, the choices that Linux offers on x86 and ARM64. */
    private static final long[] TICK_NANOS = {10_000_000, 4_000_000, 3_333_333, 1_000_000};

    /** Signals were measured to come within 50 microseconds of their tick, unless the thread lost its processor. */
    private static final long JITTER_NANOS = 100_000;

    private final long[] gaps = new long[MAX_GAPS];
    private int size;

    /** Adds those of a chunk's {@code jdk.ExecutionSample} events, but not those of wall samples among them. */
    void add(Chunk chunk) {
        Map<Long, Long> lastTicks = new HashMap<>();
        long stateless = chunk.byAsyncProfiler ? chunk.constants.threadStates.idOf("STATE_DEFAULT") : -1;
        chunk.walk(type -> {
            if (size == MAX_GAPS || !type.name.equals("jdk.ExecutionSample")) {
                return null;
            }
            return () -> {
                if (size < MAX_GAPS && (stateless < 0 || type.number("state") == stateless)) {
                    long ticks = type.number("startTime");
                    Long last = lastTicks.put(type.number("sampledThread"), ticks);
                    if (last != null && ticks > last) {
                        gaps[size++] = chunk.header.nanos(ticks - last);
                    }
                }
            };
        });
    }

    /** The gap that a tenth are shorter than, or 0 if there are too few. A thread is sampled once a period at most. */
    long shortNanos() {
        return size < MIN_GAPS ? 0 : all().sorted().toArray()[size / 10];
    }

    /** The longest tick that the gaps are whole multiples of, or 0 if they show none. */
    long tickNanos() {
        long most = Arrays.stream(TICK_NANOS).map(this::multiplesOf).max().orElseThrow();
        if (size < MIN_GAPS || 2 * most < size) {
            return 0;
        }
        // Multiples of 4 ms are multiples of 1 ms too, which also gains a fifth of the late samples by chance.
        return Arrays.stream(TICK_NANOS)
                .filter(tick -> (double) multiplesOf(tick) >= 0.8 * (double) most)
                .findFirst()
                .orElseThrow();
    }

    /** Whether threads mostly ran on from one tick to the next. */
    boolean mostlyWithin(long tickNanos) {
        return 2 * all().filter(gap -> gap <= tickNanos + JITTER_NANOS).count() > size;
    }

    private long multiplesOf(long tickNanos) {
        return all().filter(gap -> gap > JITTER_NANOS && (gap + JITTER_NANOS) % tickNanos <= 2 * JITTER_NANOS)
                .count();
    }

    private LongStream all() {
        return Arrays.stream(gaps, 0, size);
    }
}
