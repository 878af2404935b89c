package dev.sonde.profile.format;

import dev.sonde.profile.Sample;
import java.math.BigDecimal;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The line that starts a sample: {@code java 8192/8193 [000] 5076.100000: 1001001 cpu-clock:u:}. It needs the thread's
 * name, and the time or the event.
 *
 * @param clockNanos perf's clock, or {@link Sample#NO_TIME}
 * @param period 0 if absent
 * @param event without modifiers, or empty
 * @param rest the one frame of a sample that has no call chain, or a tracepoint's arguments
 */
record PerfHeader(String thread, long clockNanos, long period, String event, String rest) {
    private static final String THREAD = "\\s*+(?<thread>[^\\s#].{0,63}?)\\s++";
    private static final String IDS = "-?\\d++(?:/-?\\d++)?\\s++";
    private static final String CPU = "(?:\\[-?\\d++]\\s++)?";
    private static final String PERIOD = "(?:(?<period>\\d{1,18})(?:\\s++|$))?";
    private static final String EVENT = "(?<event>[A-Za-z]\\S{0,255}):(?=\\s|$)";

    private static final Pattern TIMED = Pattern.compile(
            THREAD + "(?:" + IDS + ")?" + CPU + "(?<time>\\d{1,10}[.,]\\d{6,9}):\\s*+" + PERIOD + "(?:" + EVENT + ")?");
    private static final Pattern UNTIMED = Pattern.compile(THREAD + IDS + CPU + PERIOD + EVENT);
    private static final Pattern MODIFIERS = Pattern.compile("(:|(?<=/))[ukhIGHpPSDWeb]+$");

    /** Stricter than {@link #parse}, since a frame in a collapsed stack may look like a header without a time. */
    static boolean isSample(String line) {
        PerfHeader header = parse(line);
        return header != null && (header.clockNanos != Sample.NO_TIME || header.rest.isBlank() || line.endsWith(")"));
    }

    static @Nullable PerfHeader parse(String line) {
        Matcher fields = TIMED.matcher(line);
        long clockNanos = Sample.NO_TIME;
        if (fields.lookingAt()) {
            clockNanos = new BigDecimal(fields.group("time").replace(',', '.'))
                    .movePointRight(9)
                    .longValue();
        } else if (!fields.usePattern(UNTIMED).lookingAt()) {
            return null;
        }
        long period = Long.parseLong(Objects.requireNonNullElse(fields.group("period"), "0"));
        String named = Objects.requireNonNullElse(fields.group("event"), "");
        String event = MODIFIERS.matcher(named).replaceFirst("");
        return new PerfHeader(fields.group("thread"), clockNanos, period, event, line.substring(fields.end()));
    }
}
