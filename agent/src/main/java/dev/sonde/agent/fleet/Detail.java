package dev.sonde.agent.fleet;

import dev.sonde.wire.FleetWire;
import java.util.Set;

/**
 * Settles the level of detail from the collector's settings, the options, the fleet's size and the budget, in that order.
 * Once the JVM has started, only a setting changes the slice.
 */
final class Detail {
    /** The default, and the budget that an affordable slice is stated for. */
    static final double BUDGET = 0.01;

    private static final long INTERVAL_NANOS = 20_000_000;
    private static final double LEAST_SLICE = 1.0 / 256;

    /**
     * The slice to use until the collector has answered, and until some instance has counted calls. Probes in every class
     * can triple the CPU time of an application that makes many short calls.
     */
    private static final double FIRST_SLICE = 1.0 / 64;

    /** A small slice may have few calls by chance, so it vouches only for one that is so many times as large. */
    private static final int MOST_GROWTH = 4;

    private final FleetWire.Level options;
    private FleetWire.Answer answer = FleetWire.Answer.getDefaultInstance();
    private FleetWire.Answer firstAnswer = answer;
    private boolean heard;
    private long automaticIntervalNanos;

    /** The slice that this instance finds affordable by its own calls, or 0 until it has seen enough. */
    private double measured;

    Detail(FleetWire.Level options) {
        this.options = options;
    }

    /** The first answer sizes the slice, if it comes while the JVM is {@code starting}. */
    void hear(FleetWire.Answer latest, boolean starting) {
        firstAnswer = starting && !heard ? latest : firstAnswer;
        heard = true;
        answer = latest;
        // A collector that has just started takes the fleet for small, so the interval only widens.
        automaticIntervalNanos =
                Math.max(automaticIntervalNanos, latest.getAutomatic().getIntervalNanos());
    }

    /**
     * Takes the size that is affordable, judged by the calls in the present slice, for the instances that start later. A
     * young JVM vouches for no larger slice than its own, since compiling makes calls look rare.
     */
    void measure(double affordable, double inclusion, boolean young) {
        measured = Math.min(affordable, young ? inclusion : MOST_GROWTH * inclusion);
    }

    /** Down to a power of two, so that most instances of a release have the same. */
    private static double rounded(double slice) {
        return Math.max(LEAST_SLICE, Math.scalb(1.0, Math.getExponent(slice)));
    }

    double measured() {
        return measured;
    }

    double slice() {
        double budget = budget();
        double affordable = firstAnswer.getAffordable() > 0
                ? firstAnswer.getAffordable() * budget / BUDGET
                : FIRST_SLICE * Math.max(1, budget / BUDGET);
        double bySize = first(firstAnswer.getAutomatic().getSlice(), 1);
        return first(
                answer.getSet().getSlice(),
                options.getSlice(),
                Math.min(bySize, budget >= 1 ? 1 : rounded(affordable)));
    }

    double budget() {
        return first(answer.getSet().getBudget(), options.getBudget(), BUDGET);
    }

    long intervalNanos() {
        return (long) first(
                (double) answer.getSet().getIntervalNanos(),
                (double) options.getIntervalNanos(),
                (double) automaticIntervalNanos,
                (double) INTERVAL_NANOS);
    }

    Set<String> fullCohorts() {
        return Set.copyOf(answer.getFullCohortsList());
    }

    private static double first(double... values) {
        for (double value : values) {
            if (value > 0) {
                return value;
            }
        }
        return 0;
    }
}
