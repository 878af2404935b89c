package dev.sonde.record;

import dev.sonde.profile.Spending;
import dev.sonde.record.agent.AgentSample;
import dev.sonde.record.agent.Span;
import dev.sonde.wire.Wire;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/**
 * Says how long each execution held threads in a batch, and how much of that those threads had no processor. The first
 * comes from the spans, and the second from the scheduler's account of each thread.
 */
final class ThreadUse {
    private static final String RUNQUEUE_WAIT = "os.runqueue.wait";

    /** Receives a part of a thread's wait for a processor. */
    interface Waits {
        void add(Span span, long nanos);
    }

    private record Stay(long thread, long owner) {}

    /** A span, and the share of it in which its thread did not wait for anything but a processor. */
    private record Ready(Span span, double share) {}

    private final Map<Long, List<Span>> byOwner = new HashMap<>();

    /** Each thread's spans by their start. */
    private final Map<Long, NavigableMap<Long, Ready>> byThread = new HashMap<>();

    /** The batch began at {@code fromNanos} on the host's clock. A span that was open then comes again, and is cut there. */
    ThreadUse(List<Span> spans, List<AgentSample> samples, long fromNanos) {
        Map<Stay, Double> waitingNanos = new HashMap<>();
        for (AgentSample sample : samples) {
            if (sample.owner() != 0 && sample.isUnmounted()) {
                // A parked virtual thread is still the execution's thread.
                add(new Span(
                        sample.thread(),
                        sample.owner(),
                        sample.timeNanos(),
                        sample.timeNanos() + sample.value(),
                        sample.depth(),
                        0));
            } else if (sample.state() == AgentSample.State.WAITING) {
                waitingNanos.merge(new Stay(sample.thread(), sample.owner()), (double) sample.value(), Double::sum);
            }
        }
        List<Span> cut = spans.stream()
                .filter(span -> span.owner() != 0 && span.endNanos() > fromNanos)
                .map(span -> new Span(
                        span.thread(),
                        span.owner(),
                        Math.max(fromNanos, span.startNanos()),
                        span.endNanos(),
                        span.depth(),
                        span.virtualThread()))
                .toList();
        Map<Stay, Long> stayNanos = new HashMap<>();
        cut.forEach(span -> stayNanos.merge(new Stay(span.thread(), span.owner()), length(span), Long::sum));
        for (Span span : cut) {
            add(span);
            Stay stay = new Stay(span.thread(), span.owner());
            double waiting =
                    waitingNanos.getOrDefault(stay, 0.0) / (double) Math.max(1, stayNanos.getOrDefault(stay, 0L));
            byThread.computeIfAbsent(span.thread(), absent -> new TreeMap<>())
                    .put(span.startNanos(), new Ready(span, Math.max(0, 1 - waiting)));
        }
    }

    private void add(Span span) {
        byOwner.computeIfAbsent(span.owner(), absent -> new ArrayList<>()).add(span);
    }

    private static long length(Span span) {
        return span.endNanos() - span.startNanos();
    }

    /** By execution. */
    Map<Long, Spending.Held> held() {
        Map<Long, Spending.Held> held = new HashMap<>();
        byOwner.forEach((owner, spans) -> {
            spans.sort(Comparator.comparingLong(Span::startNanos));
            long own = 0;
            long handed = 0;
            long attended = 0;
            long reached = Long.MIN_VALUE;
            for (Span span : spans) {
                own += span.depth() == 0 ? length(span) : 0;
                handed += span.depth() == 0 ? 0 : length(span);
                attended += Math.max(0, span.endNanos() - Math.max(reached, span.startNanos()));
                reached = Math.max(reached, span.endNanos());
            }
            held.put(owner, new Spending.Held(own, handed, attended));
        });
        return held;
    }

    /**
     * Shares each thread's wait in each tick among the spans that could run in it. The first tick of a batch begins in the batch before.
     */
    void shareWaits(List<Wire.Track> tracks, ThreadUse before, Waits waits) {
        for (Wire.Track track : tracks) {
            if (track.getThread() > 0 && track.getMetric().equals(RUNQUEUE_WAIT)) {
                long start = track.getStartNanos();
                for (int i = 0; i < track.getValuesCount(); i++) {
                    long end = start + track.getLengthNanos(i);
                    Map<Span, Double> runnable = before.runnableNanos(track.getThread(), start, end);
                    runnable.putAll(runnableNanos(track.getThread(), start, end));
                    double all = runnable.values().stream()
                            .mapToDouble(Double::doubleValue)
                            .sum();
                    double share = Math.min(1, track.getValues(i) / Math.max(1, all));
                    runnable.forEach((span, nanos) -> waits.add(span, Math.round(share * nanos)));
                    start = end;
                }
            }
        }
    }

    private Map<Span, Double> runnableNanos(long thread, long startNanos, long endNanos) {
        NavigableMap<Long, Ready> spans = byThread.getOrDefault(thread, Collections.emptyNavigableMap());
        Map<Span, Double> nanos = new HashMap<>();
        for (Ready one : spans.subMap(Objects.requireNonNullElse(spans.floorKey(startNanos), startNanos), endNanos)
                .values()) {
            long overlap = Math.min(endNanos, one.span.endNanos()) - Math.max(startNanos, one.span.startNanos());
            if (overlap > 0) {
                nanos.put(one.span, one.share * (double) overlap);
            }
        }
        return nanos;
    }
}
