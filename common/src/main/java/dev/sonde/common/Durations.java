package dev.sonde.common;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations as people type and read them. */
public final class Durations {
    private static final Pattern PART = Pattern.compile("(\\d{1,18}(?:\\.\\d{1,18})?|\\.\\d{1,18})\\s*([a-z]+)\\s*");

    private Durations() {}

    /** Reads {@code 500ms}, {@code 1.5s}, {@code 2m}, {@code 1h}, {@code 7d}, or a sum such as {@code 1m30s}. */
    public static Duration parse(String text) {
        String plain = text.strip().toLowerCase(Locale.ROOT);
        Matcher part = PART.matcher(plain);
        BigDecimal nanos = BigDecimal.ZERO;
        int position = 0;
        do {
            if (!part.region(position, plain.length()).lookingAt()) {
                throw notADuration(text);
            }
            Duration unit = switch (part.group(2)) {
                case "ms" -> Duration.ofMillis(1);
                case "s", "sec" -> Duration.ofSeconds(1);
                case "m", "min" -> Duration.ofMinutes(1);
                case "h" -> Duration.ofHours(1);
                case "d" -> Duration.ofDays(1);
                default -> throw notADuration(text);
            };
            nanos = nanos.add(new BigDecimal(part.group(1)).multiply(BigDecimal.valueOf(unit.toNanos())));
            position = part.end();
        } while (position < plain.length());
        // The limit leaves room to add any duration to a reading of the nanosecond clock.
        if (nanos.compareTo(BigDecimal.valueOf(Duration.ofDays(36_500).toNanos())) > 0) {
            throw new InputException("'" + text + "' is longer than the limit of 100 years. Give a shorter duration.");
        }
        return Duration.ofNanos(nanos.longValue());
    }

    private static InputException notADuration(String text) {
        return new InputException(
                "'" + text + "' is not a duration. Write a number and a unit, such as 500ms, 1.5s, 2m or 1h.");
    }

    public static String format(Duration duration) {
        return format(duration.toNanos() / 1e6);
    }

    /** About three digits and a unit: {@code 0.42 ms}, {@code 317 ms}, {@code 1.50 s}, {@code 2 min 5 s}. */
    public static String format(double millis) {
        if (!Double.isFinite(millis)) {
            return "n/a";
        }
        if (millis < 0) {
            return "-" + format(-millis);
        }
        if (millis < 999.5) {
            return threeDigits(millis) + " ms";
        }
        if (millis < 59_950) {
            return threeDigits(millis / 1000) + " s";
        }
        long seconds = Math.round(millis / 1000);
        if (seconds < 3600) {
            return seconds / 60 + " min" + (seconds % 60 == 0 ? "" : " " + seconds % 60 + " s");
        }
        long minutes = Math.round(seconds / 60.0);
        return minutes / 60 + " h" + (minutes % 60 == 0 ? "" : " " + minutes % 60 + " min");
    }

    private static String threeDigits(double value) {
        int decimals = value == 0 || value >= 99.95 ? 0 : value >= 9.995 ? 1 : 2;
        return String.format(Locale.ROOT, "%." + decimals + "f", value);
    }
}
