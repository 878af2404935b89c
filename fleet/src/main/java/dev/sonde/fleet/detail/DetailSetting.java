package dev.sonde.fleet.detail;

import static java.util.Objects.requireNonNullElse;

import dev.sonde.common.InputException;
import dev.sonde.wire.FleetWire;
import dev.sonde.wire.Protocol;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A setting for an application's instances. One without any value removes the setting for the same cohort and hardware.
 *
 * @param cohort null for all
 * @param hardware a part of the hardware's description, in any letter case; null for all
 * @param full all code is probed and every execution is measured, whatever that costs
 */
public record DetailSetting(
        @Nullable String cohort,
        @Nullable String hardware,
        @Nullable Double slice,
        @Nullable Double intervalMillis,
        @Nullable Double budget,
        boolean full) {
    public DetailSetting {
        if (Stream.of(cohort, hardware)
                .anyMatch(label -> label != null && (label.isEmpty() || label.length() > Protocol.MAX_LABEL_CHARS))) {
            throw new InputException("A cohort or hardware needs 1 to " + Protocol.MAX_LABEL_CHARS + " characters.");
        }
        if (Stream.of(slice, budget).anyMatch(share -> share != null && !(share >= 1e-4 && share <= 1))) {
            throw new InputException("A slice or budget must be between 0.01% and 100%.");
        }
        if (intervalMillis != null && !(intervalMillis >= 1 && intervalMillis <= 60_000)) {
            throw new InputException("The sampling interval must be between 1ms and 1m.");
        }
        if (full && (slice != null || budget != null)) {
            throw new InputException("Full detail has no slice or budget. Give one or the other.");
        }
    }

    boolean setsNothing() {
        return slice == null && intervalMillis == null && budget == null && !full;
    }

    boolean appliesToSameAs(DetailSetting other) {
        return Objects.equals(cohort, other.cohort)
                && String.valueOf(hardware).equalsIgnoreCase(String.valueOf(other.hardware));
    }

    /** A narrower rule goes before a wider one, and a cohort's before a machine's. */
    int narrowness() {
        return (cohort == null ? 0 : 2) + (hardware == null ? 0 : 1);
    }

    void applyTo(FleetWire.Upload from, FleetWire.Answer.Builder answer) {
        if (hardware != null
                && !from.getHardware().toLowerCase(Locale.ROOT).contains(hardware.toLowerCase(Locale.ROOT))) {
            return;
        }
        if (full && cohort != null) {
            answer.addFullCohorts(cohort);
        }
        if (cohort == null || cohort.equals(from.getCohort())) {
            answer.mergeSet(FleetWire.Level.newBuilder()
                    .setSlice(full ? 1 : requireNonNullElse(slice, 0.0))
                    .setBudget(full ? 1 : requireNonNullElse(budget, 0.0))
                    .setIntervalNanos((long) (1e6 * requireNonNullElse(intervalMillis, 0.0)))
                    .build());
        }
    }
}
