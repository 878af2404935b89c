package dev.sonde.common;

import java.util.Locale;

/** Quantities as people read them. */
public final class Amounts {
    private static final String[] BYTES = {"B", "KB", "MB", "GB", "TB"};

    private Amounts() {}

    public static String of(double value, String unit) {
        return switch (unit) {
            case "ms" -> Durations.format(value);
            case "nanoseconds" -> Durations.format(value / 1e6);
            case "bytes" -> bytes(value);
            default -> count(value) + " " + unit;
        };
    }

    /** An operation may take far less than the hundredth of a millisecond that durations resolve. */
    public static String time(double nanos) {
        return nanos > 0 && nanos < 100_000
                ? String.format(Locale.ROOT, nanos < 10_000 ? "%.2f us" : "%.1f us", nanos / 1e3)
                : Durations.format(nanos / 1e6);
    }

    /** A count, or a mean of counts. */
    public static String count(double value) {
        return String.format(Locale.ROOT, value < 10 && value != Math.rint(value) ? "%.2f" : "%,.0f", value);
    }

    public static String plural(long count, String noun) {
        return count((double) count) + " " + noun + (count == 1 ? "" : "s");
    }

    private static String bytes(double value) {
        int step = 0;
        for (; Math.abs(value) >= 1000 && step < BYTES.length - 1; step++) {
            value /= 1000;
        }
        return String.format(Locale.ROOT, step == 0 || value >= 100 ? "%.0f %s" : "%.1f %s", value, BYTES[step]);
    }

    /** A part in percent of the total, without the sign; empty if the total is 0. */
    public static String share(double part, double total) {
        return total == 0 ? "" : String.format(Locale.ROOT, "%.1f", 100 * part / total);
    }

    /** A share, given as a fraction, in whole percent. */
    public static String percent(double fraction) {
        return Math.round(100 * fraction) + "%";
    }

    /** A change, given as a fraction. */
    public static String signedPercent(double fraction) {
        return String.format(Locale.ROOT, "%+.1f%%", 100 * fraction);
    }
}
