package dev.sonde.record;

import dev.sonde.wire.Wire;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Decides when a flow recording stops sampling time in order to sample the kernel's counters and to count branches.
 * Counting makes the JVM recompile all included code, so with a known duration it comes last. Otherwise it comes in
 * rounds that are ever further apart, so that even a short program gets one.
 */
final class Phases {
    private static final Wire.Phase SAMPLING = Wire.Phase.getDefaultInstance();
    private static final Wire.Phase COUNTING =
            Wire.Phase.newBuilder().setCounting(true).build();
    private static final List<Wire.Phase> EVENTS =
            List.of(event("page-faults", 8), event("cache-misses", 10_000), event("branch-misses", 10_000));

    private static final double SAMPLED_SHARE = 0.75;
    private static final Duration LONGEST_TAIL = Duration.ofSeconds(15);
    private static final Duration FIRST_ROUND = Duration.ofSeconds(1);
    private static final int ROUND_FACTOR = 20;
    private static final int BATCHES_COUNTED = 3;

    /** Before this, a round counts for one batch and does nothing else. */
    private static final Duration EARLY = Duration.ofSeconds(6);

    private final boolean endsCounting;

    /** One for each batch to come. */
    private final Deque<Wire.Phase> round = new ArrayDeque<>();

    private final Map<String, String> unavailable = new TreeMap<>();
    private @Nullable Duration nextRound;
    private Wire.Phase current = SAMPLING;
    private boolean counted;

    Phases(RecordOptions options) {
        Duration duration = options.duration();
        endsCounting = duration != null;
        if (options.flow()) {
            nextRound = duration == null
                    ? FIRST_ROUND
                    : Collections.max(List.of(
                            Duration.ofNanos((long) (SAMPLED_SHARE * (double) duration.toNanos())),
                            duration.minus(LONGEST_TAIL)));
        }
    }

    private static Wire.Phase event(String name, long interval) {
        return Wire.Phase.newBuilder().setEvent(name).setInterval(interval).build();
    }

    /** Chooses the next batch's phase, and returns whether it is another. {@code enter} gives why it could not, or "". */
    boolean advance(Duration elapsed, Function<Wire.Phase, String> enter) {
        if (nextRound != null && elapsed.compareTo(nextRound) >= 0) {
            boolean early = nextRound.compareTo(EARLY) < 0;
            round.addAll(early ? List.of() : EVENTS);
            round.addAll(Collections.nCopies(early ? 1 : BATCHES_COUNTED, COUNTING));
            nextRound = endsCounting ? null : nextRound.multipliedBy(ROUND_FACTOR);
        }
        Wire.Phase before = current;
        for (boolean settled = false; !settled; ) {
            Wire.Phase next = Objects.requireNonNullElse(round.poll(), endsCounting && counted ? COUNTING : SAMPLING);
            String cause = next.equals(current) ? "" : unavailable.get(next.getEvent());
            cause = cause == null ? enter.apply(next) : cause;
            settled = cause.isEmpty() || next.getEvent().isEmpty();
            if (settled) {
                current = next;
            } else {
                unavailable.put(next.getEvent(), cause);
            }
        }
        counted |= current.getCounting();
        return !current.equals(before);
    }

    /** Whether time is being sampled. */
    boolean samplesTime() {
        return current.equals(SAMPLING);
    }

    /** Whether the recording should go on past its duration, since it has counted nothing yet. */
    boolean mustStillCount() {
        return endsCounting && !counted && (nextRound != null || !round.isEmpty());
    }

    boolean hasCounted() {
        return counted;
    }

    /** The kernel's counters that could not be sampled, each with the cause. */
    Map<String, String> unavailable() {
        return unavailable;
    }
}
