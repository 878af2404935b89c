package dev.sonde.report.vertical;

import dev.sonde.common.Amounts;
import dev.sonde.profile.Event;
import dev.sonde.report.text.Printable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Metrics and their changes as people read them. */
public final class MetricWords {
    private MetricWords() {}

    /** Takes the units of timelines, such as {@code bytes/s}. */
    static String amount(double value, String unit) {
        if (unit.endsWith("/s")) {
            return amount(value, unit.substring(0, unit.length() - 2)) + "/s";
        }
        if (unit.equals(Event.NANOSECONDS) && value != 0 && Math.abs(value) < 1e6) {
            return number(value / 1e3) + " us";
        }
        return unit.equals(Event.NANOSECONDS) || unit.equals(Event.BYTES)
                ? Amounts.of(value, unit)
                : number(value) + (unit.equals("count") ? "" : " " + unit);
    }

    static String number(double value) {
        return Math.abs(value) >= 100 || value == Math.rint(value)
                ? String.format(Locale.ROOT, "%,.0f", value)
                : String.format(Locale.ROOT, "%.3g", value);
    }

    /** Null is a rise from nothing. */
    static String change(@Nullable Double fraction) {
        return fraction == null
                ? "new"
                : fraction >= 9
                        ? "x" + number(fraction + 1)
                        : String.format(Locale.ROOT, Math.abs(fraction) < 0.1 ? "%+.1f%%" : "%+.0f%%", 100 * fraction);
    }

    /** A sentence for each cause. */
    public static List<String> unavailable(Map<String, String> causes) {
        Map<String, String> metricsByCause = new LinkedHashMap<>();
        causes.forEach((metric, cause) -> metricsByCause.merge(cause, metric, (some, next) -> some + ", " + next));
        return metricsByCause.entrySet().stream()
                .map(cause -> Printable.line("Unavailable: " + cause.getValue() + " (" + cause.getKey() + ")."))
                .toList();
    }
}
