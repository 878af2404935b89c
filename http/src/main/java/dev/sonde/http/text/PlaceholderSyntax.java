package dev.sonde.http.text;

import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How a placeholder is written: {@code ${NAME}}. */
public final class PlaceholderSyntax {
    /** Its first group is the name. */
    public static final Pattern PATTERN = Pattern.compile("\\$\\{([A-Za-z_][A-Za-z0-9_]*+)}");

    private PlaceholderSyntax() {}

    /** The names of all that is written like a placeholder in the text. */
    public static List<String> namesIn(String text) {
        return PATTERN.matcher(text).results().map(found -> found.group(1)).toList();
    }

    /** The text with a value in place of each placeholder that has one of these names. */
    public static String fill(String text, Set<String> names, UnaryOperator<String> valueOf) {
        return PATTERN.matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(
                        names.contains(found.group(1)) ? valueOf.apply(found.group(1)) : found.group()));
    }
}
