package dev.sonde.agent.track;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes the values out of SQL, so that a statement has one name and holds no data. In doubt, a part is a value. */
final class Literals {
    private static final int MAX_CHARS = 1000;
    private static final Pattern DOLLAR_TAG = Pattern.compile("\\$(?:[A-Za-z_]\\w{0,62})?\\$");

    /** Where MySQL's and SQLite's double quotes hold a value. Elsewhere, and before a dot, they hold a name. */
    private static final Set<String> BEFORE_A_VALUE = Set.of("=", "<", ">", "like", "between", "then", "else", "when");

    private final String sql;
    private final boolean backslashEscapes;
    private final StringBuilder out = new StringBuilder();
    private String previous = "";
    private boolean inList;
    private int at;

    private Literals(String sql, boolean backslashEscapes) {
        this.sql = sql;
        this.backslashEscapes = backslashEscapes;
    }

    static String removedFrom(String sql) {
        // Dialects differ on the backslash, so only what both readings take for no value is shown.
        String text = new Literals(sql, false).read();
        String other = sql.indexOf('\\') < 0 ? text : new Literals(sql, true).read();
        if (!text.equals(other)) {
            int same = 0;
            while (same < Math.min(text.length(), other.length()) && text.charAt(same) == other.charAt(same)) {
                same++;
            }
            return text.substring(0, same).strip() + " ...";
        }
        return text.length() > MAX_CHARS ? text.substring(0, MAX_CHARS) + " ..." : text.strip();
    }

    private String read() {
        while (at < sql.length() && out.length() <= MAX_CHARS) {
            char c = sql.charAt(at);
            if (Character.isWhitespace(c)) {
                space(at + 1);
            } else if (sql.startsWith("--", at) || sql.startsWith("# ", at)) {
                space(after("\n", at));
            } else if (sql.startsWith("/*", at)) {
                space(after("*/", at + 2));
            } else if (c == '\'') {
                value(afterQuote(c));
            } else if (c == '"' || c == '`') {
                quoted(c);
            } else if (c == '$' || c == '?' || Character.isDigit(c)) {
                value(afterNumberOrTag());
            } else if (Character.isJavaIdentifierStart(c)) {
                word();
            } else {
                sign(c);
            }
        }
        return out.toString();
    }

    private int after(String end, int from) {
        int found = sql.indexOf(end, from);
        return found < 0 ? sql.length() : found + end.length();
    }

    private int afterQuote(char quote) {
        for (int i = at + 1; i < sql.length(); i++) {
            boolean doubled = sql.charAt(i) == quote && i + 1 < sql.length() && sql.charAt(i + 1) == quote;
            if (doubled || (backslashEscapes && sql.charAt(i) == '\\')) {
                i++;
            } else if (sql.charAt(i) == quote) {
                return i + 1;
            }
        }
        return sql.length();
    }

    private int afterNumberOrTag() {
        Matcher tag = DOLLAR_TAG.matcher(sql).region(at, sql.length());
        if (tag.lookingAt()) {
            return after(tag.group(), tag.end());
        }
        int end = at + 1;
        while (end < sql.length()
                && (Character.isLetterOrDigit(sql.charAt(end))
                        || sql.charAt(end) == '.'
                        || ("+-".indexOf(sql.charAt(end)) >= 0 && Character.toLowerCase(sql.charAt(end - 1)) == 'e'))) {
            end++;
        }
        return end;
    }

    private void quoted(char quote) {
        int end = afterQuote(quote);
        boolean plain =
                sql.substring(at + 1, Math.max(at + 1, end - 1)).chars().allMatch(Character::isJavaIdentifierPart);
        if (quote == '`' || sql.startsWith(".", end) || (plain && !inList && !BEFORE_A_VALUE.contains(previous))) {
            keep(end);
        } else {
            value(end);
        }
    }

    private void word() {
        int end = at + 1;
        while (end < sql.length() && Character.isJavaIdentifierPart(sql.charAt(end))) {
            end++;
        }
        String word = sql.substring(at, end).toLowerCase(Locale.ROOT);
        if (word.matches("n?q") && sql.startsWith("'", end) && end + 1 < sql.length()) {
            // Oracle's q'[...]'.
            char open = sql.charAt(end + 1);
            value(after(("[({<".indexOf(open) < 0 ? open : "])}>".charAt("[({<".indexOf(open))) + "'", end + 2));
        } else {
            inList = word.equals("values")
                    || word.equals("in")
                    || (inList && !word.matches("select|returning|on|and|or|order|group"));
            keep(end);
        }
    }

    private void sign(char c) {
        boolean ofNumber = (c == '-' || c == '.') && at + 1 < sql.length() && Character.isDigit(sql.charAt(at + 1));
        if (ofNumber && (BEFORE_A_VALUE.contains(previous) || previous.equals("(") || previous.equals(","))) {
            at++;
            return;
        }
        keep(at + 1);
        dropRepeat("(?)");
    }

    private void space(int end) {
        at = end;
        if (!out.isEmpty() && " (".indexOf(out.charAt(out.length() - 1)) < 0) {
            out.append(' ');
        }
    }

    private void keep(int end) {
        previous = sql.substring(at, end).toLowerCase(Locale.ROOT);
        out.append(sql, at, end);
        at = end;
    }

    private void value(int end) {
        previous = "?";
        out.append('?');
        at = end;
        dropRepeat("?");
    }

    /** A list of any length, and any number of rows, is one statement. */
    private void dropRepeat(String item) {
        for (String comma : List.of(",", ", ")) {
            String twice = item + comma + item;
            if (out.indexOf(twice, Math.max(0, out.length() - twice.length())) >= 0) {
                out.setLength(out.length() - comma.length() - item.length());
            }
        }
    }
}
