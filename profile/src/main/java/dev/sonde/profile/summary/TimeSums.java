package dev.sonde.profile.summary;

import dev.sonde.profile.Activity;
import dev.sonde.profile.Event;
import dev.sonde.profile.Spending;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Adds up the time of some executions of one use case, and splits their latency. */
final class TimeSums {
    private static final String WAITING = Activity.WAITING.word();
    private static final String RUNQUEUE = Activity.RUNQUEUE.word();
    private static final String DATABASE = Activity.DATABASE.word();
    private static final String BLOCKED_LOOP = Activity.BLOCKED_LOOP.word();

    private final Map<String, Double> own = new HashMap<>();
    private final Map<String, Double> handed = new HashMap<>();
    private Spending.Held held = Spending.Held.UNKNOWN;
    private long count;
    private double latencyNanos;
    private double statementNanos;
    private double callNanos;

    /** Executions that ended, with the sum of their latencies. */
    void ended(long executions, double nanos) {
        count += executions;
        latencyNanos += nanos;
    }

    void add(Spending spending) {
        spending.own().forEach((activity, nanos) -> own.merge(activity, (double) nanos, Double::sum));
        spending.handed().forEach((activity, nanos) -> handed.merge(activity, (double) nanos, Double::sum));
        held = held.plus(spending.held());
    }

    /** The exact time of some statements or outbound calls. */
    void outcalls(Event event, double nanos) {
        if (event.equals(Event.SQL)) {
            statementNanos += nanos;
        } else {
            callNanos += nanos;
        }
    }

    long count() {
        return count;
    }

    /** Empty if none ended, or nothing is known of their threads. */
    Optional<TimeSplit> split(String useCase) {
        boolean exact = !held.equals(Spending.Held.UNKNOWN);
        if (count == 0 || (own.isEmpty() && handed.isEmpty() && !exact)) {
            return Optional.empty();
        }
        double threadless = exact ? Math.max(0, latencyNanos - (double) held.attendedNanos()) : 0;
        Map<String, Double> nanos = onThreads(latencyNanos - threadless);
        double inStatements = 0;
        if (exact) {
            inStatements = Math.min(unsampled(statementNanos, DATABASE, nanos), nanos.getOrDefault(RUNQUEUE, 0.0));
            // A reactive driver's statements run on no thread, and samples may miss a part of any other's.
            double statements = unsampled(statementNanos, DATABASE, nanos) - inStatements;
            double missed = fill(DATABASE, statements, latencyNanos - threadless, nanos);
            double reactive = Math.min(threadless, statements - missed);
            double calls = Math.min(threadless - reactive, unsampled(callNanos, Activity.IO.word(), nanos));
            fill(WAITING, handed.getOrDefault(WAITING, 0.0), latencyNanos - threadless, nanos);
            nanos.merge(DATABASE, reactive, Double::sum);
            nanos.put(TimeSplit.OUTBOUND, calls);
            nanos.put(TimeSplit.THREADLESS, threadless - reactive - calls);
        }
        nanos.put(TimeSplit.UNEXPLAINED, Math.max(0, latencyNanos - sum(nanos)));
        nanos.replaceAll((activity, part) -> millisEach(part));
        return Optional.of(new TimeSplit(
                useCase, count, millisEach(latencyNanos), nanos, inStatements > 0 ? millisEach(inStatements) : null));
    }

    private double millisEach(double nanos) {
        return nanos / 1e6 / (double) count;
    }

    /** Handed-over work stands in for the time in which the first thread waited for it, or had left. */
    private Map<String, Double> onThreads(double totalNanos) {
        Map<String, Double> first = withinHeld(own, (double) held.ownNanos());
        Map<String, Double> helpers =
                withinHeld(handed, (double) held.handedNanos() + handed.getOrDefault(Activity.QUEUEING.word(), 0.0));
        // A helper's own waiting may be that of a thread that an execution started and left behind.
        helpers.remove(WAITING);
        double waiting = first.getOrDefault(WAITING, 0.0);
        double replaced = Math.min(waiting + Math.max(0, totalNanos - sum(first)), sum(helpers));
        first.put(WAITING, Math.max(0, waiting - replaced));
        Map<String, Double> nanos = new LinkedHashMap<>();
        for (Activity activity : Activity.values()) {
            String word = activity.word();
            boolean always = activity != Activity.RUNQUEUE && activity != Activity.BLOCKED_LOOP;
            if (always || first.containsKey(word) || helpers.containsKey(word)) {
                nanos.put(
                        word,
                        first.getOrDefault(word, 0.0)
                                + replaced * helpers.getOrDefault(word, 0.0) / Math.max(1, sum(helpers)));
            }
        }
        // Samples are estimates, and include executions that had not ended.
        double scale = Math.min(1, totalNanos / Math.max(1, sum(nanos)));
        nanos.replaceAll((activity, part) -> part * scale);
        return nanos;
    }

    /**
     * A thread that has been woken and has no processor yet is sampled as still waiting. So its wait for a processor counts only as far
     * as the samples leave room for it.
     */
    private static Map<String, Double> withinHeld(Map<String, Double> activities, double heldNanos) {
        Map<String, Double> parts = new HashMap<>(activities);
        double excess = Math.max(0, sum(parts) - heldNanos);
        parts.computeIfPresent(RUNQUEUE, (word, nanos) -> Math.max(0, nanos - excess));
        return parts;
    }

    /** How much of an exact time is in no sample. On an event loop, those samples count as the loop's blocking. */
    private static double unsampled(double exactNanos, String activity, Map<String, Double> nanos) {
        return Math.max(0, exactNanos - nanos.getOrDefault(activity, 0.0) - nanos.getOrDefault(BLOCKED_LOOP, 0.0));
    }

    /** Adds to a part as much as the total has room for, and returns that. */
    private static double fill(String activity, double wanted, double totalNanos, Map<String, Double> nanos) {
        double added = Math.min(wanted, Math.max(0, totalNanos - sum(nanos)));
        nanos.merge(activity, added, Double::sum);
        return added;
    }

    private static double sum(Map<String, Double> parts) {
        return parts.values().stream().mapToDouble(Double::doubleValue).sum();
    }
}
