package dev.sonde.report.text;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Spells out the characters with which text from a file or a server could steer the terminal. */
public final class Printable {
    /** Controls, line and paragraph separators, and the marks that reorder text. */
    private static final String STEERING = "\\p{Cc}\\p{Zl}\\p{Zp}\\x{202A}-\\x{202E}\\x{2066}-\\x{2069}";

    private static final Pattern IN_LINE = Pattern.compile("[" + STEERING + "]");
    private static final Pattern IN_LINES = Pattern.compile("[" + STEERING + "&&[^\\n\\t]]");

    private Printable() {}

    /** Text that stays on one line. */
    public static String line(String text) {
        return escape(IN_LINE, text);
    }

    /** Text that keeps its line feeds and tabs. */
    public static String lines(String text) {
        return escape(IN_LINES, text);
    }

    private static String escape(Pattern pattern, String text) {
        return pattern.matcher(text)
                .replaceAll(match -> Matcher.quoteReplacement(String.format(
                        Locale.ROOT, "\\u%04x", (int) match.group().charAt(0))));
    }
}
