package dev.sonde.diff;

import dev.sonde.common.InputException;
import dev.sonde.common.Setting;
import dev.sonde.profile.Event;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How runs are judged.
 *
 * @param event its name, or null for the first run's default
 * @param include the packages that take blame; empty for the recordings' own, or else everything outside the JDK
 * @param minEffect the least change to report, as a fraction of its use case's cost
 * @param detect a change that the data must be able to show, or null
 */
public record DiffOptions(
        @Nullable String event,
        List<String> include,
        double falseDiscoveryRate,
        double minEffect,
        @Nullable Double detect) {
    public static final DiffOptions DEFAULT = new DiffOptions(null, List.of(), 0.01, 0.02, null);

    /** Whether latencies, statements and outbound calls are compared as well. */
    public boolean judgesTimings() {
        return event == null || event.equalsIgnoreCase(Event.WALL.name());
    }

    /** Whether allocation and the garbage collector's time are compared as well. */
    public boolean judgesMemory() {
        return event == null || event.equalsIgnoreCase(Event.CPU.name());
    }

    public DiffOptions {
        if (!(falseDiscoveryRate >= 1e-6 && falseDiscoveryRate <= 0.5)) {
            throw new InputException(Setting.FDR + " must be between 0.000001 and 0.5, such as 0.01.");
        }
        if (!(minEffect >= 0)) {
            throw new InputException(Setting.MIN_EFFECT + " cannot be negative. Give a fraction, such as 0.02.");
        }
        if (detect != null && !(detect > 0 && detect >= minEffect)) {
            throw new InputException(Setting.DETECT + " must be above 0 and at least " + Setting.MIN_EFFECT
                    + ", since smaller changes are" + " never reported. Raise " + Setting.DETECT + " or lower "
                    + Setting.MIN_EFFECT + ".");
        }
    }
}
