package dev.sonde.agent.fleet;

import dev.sonde.wire.FleetWire;
import java.util.Set;

/** Settles the level of detail from the collector's settings, the options, the fleet's size and the budget, in that order. */
final class Detail {
    private static final double BUDGET = 0.01;
    private static final long INTERVAL_NANOS = 20_000_000;
    private static final double LEAST_SLICE = 1.0 / 256;

    /**
     * The slice to use until calls have been counted. Probes in every class can triple the CPU time of an application
     * that makes many short calls.
     */
    private static final double FIRST_SLICE = 1.0 / 32;

    /**
     * Below this size, the rate of calls in a slice is mostly chance, and shrinking it again would drop just the
     * classes that are called most.
     */
    private static final double TYPICAL_SLICE = 1.0 / 8;

    private final FleetWire.Level options;
    private FleetWire.Answer answer = FleetWire.Answer.getDefaultInstance();

    /** The largest slice that this instance has found affordable by its own calls, or 0 until it has seen enough. */
    private double measured;

    /** What the slice has been fitted to, or 0. */
    private double fitted;

    private boolean mayRefit = true;
    private boolean mayGrow = true;
    private FleetWire.Level automatic = FleetWire.Level.getDefaultInstance();

    Detail(FleetWire.Level options) {
        this.options = options;
    }

    void hear(FleetWire.Answer latest) {
        answer = latest;
        // A collector that has just started takes the fleet for small, so more detail waits for the next redraw.
        if (automatic.getSlice() == 0 || latest.getAutomatic().getSlice() < automatic.getSlice()) {
            automatic = latest.getAutomatic();
        }
        if (fitted == 0 && latest.getAffordable() > 0) {
            fitted = rounded(latest.getAffordable());
        }
    }

    /**
     * Takes the size that is affordable, judged by the calls in the present slice. A slice that is far too large
     * shrinks at once. A small one may have few calls by chance, so it only doubles, and is then measured again. It
     * does not grow in a young JVM, where compiling makes calls look rare.
     */
    void measure(double affordable, double inclusion, boolean young) {
        measured = Math.min(affordable, inclusion);
        if (mayRefit && affordable < inclusion / 1.5) {
            fitted = rounded(affordable);
            mayRefit = fitted >= TYPICAL_SLICE;
            mayGrow = false;
        } else if (mayGrow && !young && affordable >= 2 * inclusion) {
            fitted = Math.max(fitted, rounded(2 * inclusion));
        }
    }

    void redraw() {
        automatic = answer.getAutomatic();
        fitted = measured > 0 ? rounded(measured) : fitted;
        mayRefit = true;
        mayGrow = true;
    }

    /** Down to a power of two, so that noise seldom changes it. */
    private static double rounded(double slice) {
        return Math.max(LEAST_SLICE, Math.scalb(1.0, Math.getExponent(slice)));
    }

    double measured() {
        return measured;
    }

    double slice() {
        double bySize = first(automatic.getSlice(), 1);
        double affordable = isUngoverned() ? 1 : first(fitted, rounded(FIRST_SLICE * Math.max(1, budget() / BUDGET)));
        return first(answer.getSet().getSlice(), options.getSlice(), Math.min(bySize, affordable));
    }

    double budget() {
        return first(answer.getSet().getBudget(), options.getBudget(), BUDGET);
    }

    boolean isUngoverned() {
        return budget() >= 1;
    }

    long intervalNanos() {
        return (long) first(
                (double) answer.getSet().getIntervalNanos(),
                (double) options.getIntervalNanos(),
                (double) automatic.getIntervalNanos(),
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
