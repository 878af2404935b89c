package dev.sonde.profile;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Finds the use cases whose executions Sonde did not see whole. Any of three signs is enough: answers were missed, far
 * more executions began than ended, or answers came from threads whose work no use case owns.
 *
 * <p>Unowned work alone proves nothing, since every server starts up and has background jobs. It counts against a use
 * case only on the pools that answered its requests, while it had some in flight, and as far as it fits into the time
 * that the use case's own samples leave open.
 */
public final class PartialUseCases {
    /** With fewer missed answers than this, even the 95th percentile still rests on what was seen. */
    private static final double UNANSWERED_SHARE = 0.05;

    /** One or two may be a client that went away. */
    private static final int LEAST_UNANSWERED = 3;

    private static final double OVERDUE_SHARE = 0.2;
    private static final int LEAST_OVERDUE = 10;

    /** Lost executions keep piling up, whereas clients that subscribe to a stream come at once and then stay. */
    private static final int LEAST_RISES = 3;

    /** An execution may be in flight for twice the longest latency that was seen, and this much more. */
    private static final long GRACE_NANOS = 2_000_000_000;

    /** Ten CPU samples or two of a wait, at the default interval. */
    private static final double LEAST_LOST_NANOS = 100e6;

    private static final double LOST_SHARE = 0.1;
    private static final int MOST_NAMED = 3;

    /** The partial use cases, and the sentences that say why they are. */
    public record Verdict(Set<String> useCases, List<String> warnings) {
        public static final Verdict NONE = new Verdict(Set.of(), List.of());
    }

    private static final class Sums {
        /** By the end of each stretch in which some began. */
        final NavigableMap<Long, Long> begun = new TreeMap<>();

        final Map<String, Long> answeredOutside = new TreeMap<>();
        /** By pool, from the stretches in which the use case had executions. */
        final Map<String, Long> unownedNanos = new TreeMap<>();

        long ended;
        long unanswered;
        long open;
        int rises;
        long lastNanos;
        long longestNanos;
        double latencyNanos;
        double workNanos;

        /** The most of a pool's unowned work that can have been for this use case. */
        double roomNanos(String pool) {
            double share = (double) answeredOutside.getOrDefault(pool, 0L) / (double) Math.max(1, ended);
            return Math.max(0, latencyNanos - workNanos) * Math.min(1, share);
        }
    }

    private final Map<String, Sums> useCases = new TreeMap<>();
    private long endNanos;

    public void add(Outcomes outcomes) {
        Sums sums = useCases.computeIfAbsent(outcomes.useCase(), absent -> new Sums());
        if (outcomes.begun() != 0) {
            sums.begun.merge(outcomes.endNanos(), outcomes.begun(), Long::sum);
        }
        long opened = outcomes.begun() - outcomes.ended().count() - outcomes.unanswered();
        sums.open += opened;
        sums.rises += opened > 0 ? 1 : 0;
        sums.ended += outcomes.ended().count();
        sums.unanswered += outcomes.unanswered();
        sums.latencyNanos += (double) outcomes.ended().latencyNanos();
        sums.longestNanos = Math.max(sums.longestNanos, outcomes.ended().longestNanos());
        sums.workNanos += (double) outcomes.workNanos();
        sums.lastNanos = outcomes.endNanos();
        outcomes.answeredOutside().forEach((pool, count) -> sums.answeredOutside.merge(pool, count, Long::sum));
        endNanos = Math.max(endNanos, outcomes.endNanos());
    }

    public void add(Unowned unowned) {
        endNanos = Math.max(endNanos, unowned.endNanos());
        for (Sums sums : useCases.values()) {
            // A sample may come a stretch after its execution has ended.
            if (sums.open > 0 || sums.lastNanos >= unowned.startNanos()) {
                unowned.nanosByPool().forEach((pool, nanos) -> sums.unownedNanos.merge(pool, nanos, Long::sum));
            }
        }
    }

    /** Whether so many answers were missed that the others do not stand for the use case. */
    public static boolean missesAnswers(long ended, long unanswered) {
        return unanswered >= Math.min(LEAST_UNANSWERED, ended + 1)
                && (double) unanswered >= UNANSWERED_SHARE * (double) (ended + unanswered);
    }

    /** Of all that has been added. */
    public Verdict verdict() {
        Map<String, List<String>> byCause = new LinkedHashMap<>();
        Set<String> partial = new TreeSet<>();
        long open = useCases.values().stream().mapToLong(sums -> sums.open).sum();
        useCases.forEach((name, sums) -> cause(sums, open).ifPresent(cause -> {
            partial.add(name);
            byCause.computeIfAbsent(cause, absent -> new ArrayList<>()).add(name);
        }));
        return new Verdict(
                partial,
                byCause.entrySet().stream()
                        .map(one -> warning(one.getValue(), one.getKey()))
                        .toList());
    }

    /** The cause is a sentence. */
    public static String warning(List<String> names, String cause) {
        String more = names.size() > MOST_NAMED ? " and " + (names.size() - MOST_NAMED) + " more" : "";
        return "Sonde did not see whole executions of "
                + names.stream().limit(MOST_NAMED).collect(Collectors.joining(", ")) + more
                + ", so their latency is unknown and no gate judges them. " + cause;
    }

    private Optional<String> cause(Sums sums, long openInAll) {
        if (missesAnswers(sums.ended, sums.unanswered)) {
            return Optional.of("It did not see their answers written." + threads(sums.unownedNanos));
        }
        // An execution that is renamed on its way begins in one use case and ends in another.
        if (isOverdue(sums, Math.min(sums.open, openInAll))) {
            return Optional.of("Far more of them began than ended." + threads(sums.unownedNanos));
        }
        Map<String, Double> lost = new TreeMap<>();
        sums.answeredOutside.keySet().forEach(pool -> lost.put(pool, lostNanos(sums, pool)));
        double all = sum(lost);
        return all >= LEAST_LOST_NANOS && all >= LOST_SHARE * (all + sums.workNanos)
                ? Optional.of("Their answers came from threads that it had not followed them to." + threads(lost))
                : Optional.empty();
    }

    private boolean isOverdue(Sums sums, long open) {
        double overdue = (double) open - sum(sums.begun.tailMap(endNanos - 2 * sums.longestNanos - GRACE_NANOS));
        // Executions that hang on their threads are being followed, and a gate must still see what they cost.
        boolean sampled = sums.workNanos - sums.latencyNanos >= overdue * GRACE_NANOS / 2;
        return !sampled
                && sums.rises >= LEAST_RISES
                && overdue >= Math.max(LEAST_OVERDUE, OVERDUE_SHARE * sum(sums.begun));
    }

    /** The use cases that a pool answered share its unowned work, each by the room that it has for it. */
    private double lostNanos(Sums sums, String pool) {
        double room = useCases.values().stream()
                .mapToDouble(other -> other.roomNanos(pool))
                .sum();
        return sums.roomNanos(pool)
                * Math.min(1, (double) sums.unownedNanos.getOrDefault(pool, 0L) / Math.max(1, room));
    }

    private static String threads(Map<String, ? extends Number> nanosByPool) {
        List<String> pools = mainPools(nanosByPool);
        return pools.isEmpty()
                ? ""
                : " Work that no use case owns ran on the threads " + String.join(", ", pools) + ".";
    }

    /** The few pools that did most of this work, the busiest first. */
    public static List<String> mainPools(Map<String, ? extends Number> nanosByPool) {
        double least = LOST_SHARE * sum(nanosByPool);
        return nanosByPool.entrySet().stream()
                .filter(pool -> pool.getValue().doubleValue() > least)
                .sorted(Comparator.comparingDouble(pool -> -pool.getValue().doubleValue()))
                .limit(MOST_NAMED)
                .map(Map.Entry::getKey)
                .toList();
    }

    private static double sum(Map<?, ? extends Number> amounts) {
        return amounts.values().stream().mapToDouble(Number::doubleValue).sum();
    }
}
