package dev.sonde.http.format;

import dev.sonde.common.InputException;
import dev.sonde.http.redact.Secrets;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Replaces another tool's variables, which may refer to each other, by their values. */
public final class ToolVariables {
    /** What stands for an id that only the running tool would know: most tables have a row 1. */
    static final String STAND_IN = "1";

    /** What stands for a random UUID, so that reading a file twice gives the same requests. */
    public static final String SOME_UUID = "3f2b8c1e-7a4d-4e6b-9c05-1d2e3f4a5b6c";

    private static final int MAX_ROUNDS = 20;
    private static final int MAX_GROWTH = 4 << 20;
    private static final Pattern CSRF = Pattern.compile("(?i)[cx]srf");

    private ToolVariables() {}

    /** The first group of {@code reference} is a name. It matches innermost references only, so names may nest too. */
    public static String expand(String text, Pattern reference, UnaryOperator<String> valueOf) {
        String expanded = text;
        for (int round = 0; round <= MAX_ROUNDS; round++) {
            if (expanded.indexOf('\uFFFD') >= 0) {
                throw new InputException("some of its text is not UTF-8; save the file as UTF-8");
            }
            Matcher found = reference.matcher(expanded);
            if (!found.find()) {
                return expanded;
            }
            StringBuilder next = new StringBuilder();
            do {
                found.appendReplacement(
                        next,
                        Matcher.quoteReplacement(valueOf.apply(found.group(1).strip())));
                if (next.length() > text.length() + MAX_GROWTH) {
                    throw new InputException("its variables expand to more than " + (MAX_GROWTH >> 20) + " MB");
                }
            } while (found.find());
            expanded = found.appendTail(next).toString();
        }
        throw new InputException(
                "one of its variables refers to itself, or they nest more than " + MAX_ROUNDS + " deep");
    }

    /** What is sent for a variable without a value; a note says so, after {@code cause}. A write gets no stand-in: {@link RequestCollector} holds it back. */
    public static String unresolved(String name, String cause, RequestCollector collector) {
        // Nobody can export a CSRF token in advance. It names no record, and a session puts the right one in.
        if (Secrets.isSecret(name) && CSRF.matcher(name).find()) {
            collector.note(cause + ", so " + STAND_IN + " stands in for it.");
            return STAND_IN;
        }
        if (Secrets.isSecret(name)) {
            String variable = RequestDraft.environmentName(name);
            collector.note(cause + ", so it is taken from the environment variable " + variable + ".");
            return RequestDraft.fromEnvironment(variable);
        }
        return standIn(name, cause, collector);
    }

    /** A made-up value, which only a read is sent with. */
    public static String standIn(String name, String cause, RequestCollector collector) {
        collector.note(cause + ", so " + STAND_IN + " stands in for it in reads, and no write that needs it is sent.");
        collector.standIn(name);
        return STAND_IN;
    }
}
