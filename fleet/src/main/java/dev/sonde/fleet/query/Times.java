package dev.sonde.fleet.query;

import static java.util.Objects.requireNonNullElse;

import dev.sonde.common.Durations;
import dev.sonde.common.InputException;
import java.time.Clock;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Points in time as people type them. */
public final class Times {
    private static final Pattern DATE = Pattern.compile(
            "(\\d{4})[-/.](\\d\\d?)[-/.](\\d\\d?)(?:[T\\s]+(\\d\\d?):(\\d\\d)(?::(\\d\\d)(?:[.,](\\d{1,9}))?)?)?\\s*(Z|UTC|GMT|[+-]\\d\\d(?::?\\d\\d)?)?");

    private Times() {}

    /** Reads {@code 2026-03-01}, {@code 2026-03-01 14:30} in the clock's zone or with an offset, or {@code 2h} for that long ago. */
    public static Instant parse(String text, Clock clock) {
        Matcher date = DATE.matcher(text.strip().toUpperCase(Locale.ROOT));
        try {
            if (!date.matches()) {
                return clock.instant().minus(Durations.parse(text.replaceFirst("(?i)\\s+ago\\s*$", "")));
            }
            int[] parts = IntStream.rangeClosed(1, 6)
                    .map(group -> Integer.parseInt(requireNonNullElse(date.group(group), "0")))
                    .toArray();
            int nanos = Integer.parseInt((requireNonNullElse(date.group(7), "") + "000000000").substring(0, 9));
            ZoneId zone = date.group(8) == null ? clock.getZone() : ZoneId.of(date.group(8));
            return ZonedDateTime.of(parts[0], parts[1], parts[2], parts[3], parts[4], parts[5], nanos, zone)
                    .toInstant();
        } catch (InputException | DateTimeException e) {
            throw new InputException(
                    "'" + text
                            + "' is not a time. Write the year first, as in 2026-03-01 or 2026-03-01 14:30, or how long ago, as in 2h.",
                    e);
        }
    }
}
