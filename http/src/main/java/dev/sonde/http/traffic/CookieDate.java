package dev.sonde.http.traffic;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a cookie's Expires as browsers do (RFC 6265, 5.1.1): it picks a time, day, month and year out of any text. */
final class CookieDate {
    private static final Pattern DELIMITERS = Pattern.compile("[\\t\\x20-\\x2F\\x3B-\\x40\\x5B-\\x60\\x7B-\\x7E]+");
    private static final Pattern TIME = Pattern.compile("(\\d{1,2}):(\\d{1,2}):(\\d{1,2})(?!\\d)");
    private static final Pattern DAY = Pattern.compile("\\d{1,2}(?!\\d)");
    private static final Pattern YEAR = Pattern.compile("\\d{2,4}(?!\\d)");
    private static final List<String> MONTHS =
            List.of("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec");
    private static final int FIRST_YEAR = 1601;

    private CookieDate() {}

    static Optional<Instant> parse(String text) {
        Matcher time = null;
        int day = -1;
        int month = 0;
        int year = -1;
        for (String token : DELIMITERS.split(text.toLowerCase(Locale.ROOT), -1)) {
            Matcher asTime = TIME.matcher(token);
            Matcher asDay = DAY.matcher(token);
            Matcher asYear = YEAR.matcher(token);
            int asMonth = MONTHS.indexOf(token.substring(0, Math.min(3, token.length()))) + 1;
            if (time == null && asTime.lookingAt()) {
                time = asTime;
            } else if (day < 0 && asDay.lookingAt()) {
                day = number(asDay, 0);
            } else if (month == 0 && asMonth > 0) {
                month = asMonth;
            } else if (year < 0 && asYear.lookingAt()) {
                year = number(asYear, 0);
                year += year < 70 ? 2000 : year < 100 ? 1900 : 0;
            }
        }
        if (time == null || year < FIRST_YEAR) {
            return Optional.empty();
        }
        try {
            return Optional.of(LocalDateTime.of(year, month, day, number(time, 1), number(time, 2), number(time, 3))
                    .toInstant(ZoneOffset.UTC));
        } catch (DateTimeException noSuchDate) {
            return Optional.empty();
        }
    }

    private static int number(Matcher found, int group) {
        return Integer.parseInt(found.group(group));
    }
}
