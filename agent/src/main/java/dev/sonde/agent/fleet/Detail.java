package dev.sonde.agent.fleet;

import dev.sonde.wire.FleetWire;
import java.util.Set;

/** Settles the level of detail from the collector's settings, the options, the fleet's size and the budget, in that order. */
final class Detail {
    private static final double BUDGET = 0.01;
    private static final long INTERVAL_NANOS = 20_000_000;
    private static final double LEAST_SLICE = 1.0 / 256;

    /** Until the collector has answered. Probes in every class would slow the start down, and mostly come out again. */
    private static final double FIRST_SLICE = 1.0 / 32;

    /** A smaller slice is dense or sparse by chance, and shrinking it again would drop just the classes that are called most. */
    private static final double TYPICAL_SLICE = 1.0 / 8;

    private final FleetWire.Level options;
    private FleetWire.Answer answer = FleetWire.Answer.getDefaultInstance();

    /** From this instance's own calls, or 0 until it has seen enough. */
    private double measured;

    /** What the slice has been fitted to, or 0. */
    private double fitted;

    private boolean mayRefit = true;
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

    /** A slice that is far too large shrinks at once. Start-up makes calls look sparse, so a large one may shrink again. */
    void measure(double affordable) {
        measured = affordable;
        if (mayRefit && affordable < (fitted == 0 ? 1 : fitted) / 1.5) {
            fitted = rounded(affordable);
            mayRefit = fitted >= TYPICAL_SLICE;
        }
    }

    void redraw() {
        automatic = answer.getAutomatic();
        fitted = measured > 0 ? rounded(measured) : fitted;
        mayRefit = true;
    }

    /** Down to a power of two, so that noise seldom changes it. */
    private static double rounded(double slice) {
        return Math.max(LEAST_SLICE, Math.scalb(1.0, Math.getExponent(slice)));
    }

    double measured() {
        return measured;
    }

    double slice() {
        double bySize = first(automatic.getSlice(), budget() > BUDGET ? 1 : FIRST_SLICE);
        double affordable = budget() > BUDGET && measured == 0 ? 1 : first(fitted, 1);
        return first(
                answer.getSet().getSlice(), options.getSlice(), isUngoverned() ? bySize : Math.min(bySize, affordable));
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
