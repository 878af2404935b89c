package dev.sonde.agent.track;

import dev.sonde.wire.SecretShapes;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes the values out of SQL, so that a statement has one name and holds no data. In doubt, a part is a value. */
final class SqlMasker {
    private static final int MAX_CHARS = 1000;
    private static final int UUID_CHARS = 36;
    private static final Pattern DOLLAR_TAG = Pattern.compile("\\$(?:[\\p{L}_][\\p{L}\\w]{0,62})?\\$");
    private static final Pattern UUID = Pattern.compile("\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    private static final Pattern TABLE_OF_A_COLUMN = Pattern.compile("#+\\w+\\.");
    private static final Set<String> ABOUT_ACCOUNTS = Set.of("create", "alter", "modify", "grant", "set");

    private static final Pattern STRING_PREFIX = Pattern.compile("[nexb]|_\\w+");
    private static final Set<String> AFTER_A_LIST = Set.of("select", "returning", "on", "and", "or", "order", "group");
    private static final Pattern CAST = Pattern.compile("::\\w+");
    private static final Set<String> BEFORE_A_SIGN =
            Set.of("=", "<", ">", "(", ",", "like", "between", "then", "else", "when");

    /** Double quotes hold a value in MySQL and SQLite, so they are kept only where a name is likely. */
    private static final Set<String> BEFORE_A_TABLE = Set.of("from", "join", "into", "update", "table", "as", ".");

    /** There they are kept only if the statement also has them where no value can stand, which shows its dialect. */
    private static final Set<String> BEFORE_A_COLUMN =
            Set.of("select", "distinct", "where", "and", "or", "not", "on", "by", "set", "returning", ",", "(", "name");

    /** Where its text starts in the result, and whether it holds a function's arguments. */
    private record Bracket(int start, boolean ofCall) {}

    private final Deque<Bracket> brackets = new ArrayDeque<>();
    private String beforePrevious = "";

    private final String sql;
    private final boolean backslashEscapes;
    private final boolean tripleQuotes;
    private final boolean quotesAreNames;
    private boolean sawQuotedTable;
    private String firstWord = "";
    private final StringBuilder out = new StringBuilder();
    private String previous = "";
    private boolean inList;
    private int at;

    private SqlMasker(String sql, boolean backslashEscapes, boolean tripleQuotes, boolean quotesAreNames) {
        this.tripleQuotes = tripleQuotes;
        this.quotesAreNames = quotesAreNames;
        this.sql = sql;
        this.backslashEscapes = backslashEscapes;
    }

    static String removedFrom(String sql) {
        SqlMasker plain = new SqlMasker(sql, false, false, false);
        String text = plain.read();
        boolean quotesAreNames = plain.sawQuotedTable;
        if (quotesAreNames) {
            text = new SqlMasker(sql, false, false, true).read();
        }
        // Dialects differ on the backslash and on triple quotes, so only what all readings take for no value is shown.
        boolean backslash = sql.indexOf('\\') >= 0;
        boolean triple = sql.contains("'''") || sql.contains("\"\"\"");
        int same = Integer.MAX_VALUE;
        if (backslash) {
            same = firstDifference(text, new SqlMasker(sql, true, false, quotesAreNames).read());
        }
        if (triple) {
            same = Math.min(same, firstDifference(text, new SqlMasker(sql, backslash, true, quotesAreNames).read()));
        }
        if (same != Integer.MAX_VALUE) {
            return text.substring(0, same).strip() + " ...";
        }
        return text.length() > MAX_CHARS ? text.substring(0, MAX_CHARS) + " ..." : text.strip();
    }

    private static int firstDifference(String one, String other) {
        int index = Arrays.mismatch(one.toCharArray(), other.toCharArray());
        return index < 0 ? Integer.MAX_VALUE : index;
    }

    private String read() {
        while (at < sql.length() && out.length() <= MAX_CHARS) {
            char c = sql.charAt(at);
            if (Character.isWhitespace(c)) {
                space(at + 1);
            } else if (sql.startsWith("--", at) || sql.startsWith("# ", at) || sql.startsWith("//", at)) {
                space(after("\n", at));
            } else if (sql.startsWith("/*", at)) {
                space(afterComment());
            } else if ((c == '#' && splitsAQuote("\n")) || (c == '[' && splitsAQuote("]"))) {
                cut();
            } else if (c == '#' && startsMysqlComment()) {
                space(after("\n", at));
            } else if (c == '\u2018' || c == '\u201C') {
                // ClickHouse takes typographic quotes.
                value(after(String.valueOf((char) (c + 1)), at + 1));
            } else if (startsUuid()) {
                value(at + UUID_CHARS);
            } else if (c == '\'') {
                value(
                        previous.equals("escape") && sql.startsWith("'\\'", at) && !sql.startsWith("'", at + 3)
                                ? at + 3
                                : afterQuote(c));
            } else if (c == ':' && at + 1 < sql.length() && Character.isDigit(sql.charAt(at + 1))) {
                at++;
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

    /** Not PostgreSQL's operators, nor SQL Server's temporary tables. */
    private boolean startsMysqlComment() {
        return at + 1 < sql.length()
                && Character.isLetterOrDigit(sql.charAt(at + 1))
                && (at == 0 || !(Character.isLetter(sql.charAt(at - 1)) || sql.charAt(at - 1) == '#'))
                && !BEFORE_A_TABLE.contains(previous)
                && !TABLE_OF_A_COLUMN.matcher(sql).region(at, sql.length()).lookingAt();
    }

    /** Cassandra writes one without quotes. */
    private boolean startsUuid() {
        return at + UUID_CHARS <= sql.length()
                && sql.charAt(at + 8) == '-'
                && UUID.matcher(sql).region(at, sql.length()).lookingAt();
    }

    private int after(String end, int from) {
        int found = sql.indexOf(end, from);
        return found < 0 ? sql.length() : found + end.length();
    }

    /** Some dialects nest them. */
    private int afterComment() {
        int depth = 0;
        int end = at;
        do {
            int step = sql.startsWith("/*", end) ? 1 : sql.startsWith("*/", end) ? -1 : 0;
            depth += step;
            end += step == 0 ? 1 : 2;
        } while (depth > 0 && end < sql.length());
        return Math.min(end, sql.length());
    }

    /**
     * If this is a comment or a name in some dialect, an apostrophe in it would make the values after it look like SQL,
     * and the SQL like values.
     */
    private boolean splitsAQuote(String closer) {
        int found = sql.indexOf(closer, at);
        return sql.substring(at, Math.min(at + MAX_CHARS, found < 0 ? sql.length() : found))
                                .chars()
                                .filter(c -> c == '\'')
                                .count()
                        % 2
                == 1;
    }

    private void cut() {
        space(sql.length());
        out.append("...");
    }

    private int afterQuote(char quote) {
        if (tripleQuotes && sql.startsWith(String.valueOf(quote).repeat(3), at)) {
            return after(String.valueOf(quote).repeat(3), at + 3);
        }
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
        boolean inCall = !brackets.isEmpty() && brackets.getFirst().ofCall;
        // As in IS DISTINCT FROM, and in TRIM(a FROM b).
        boolean valueMayFollow = previous.equals("from")
                && (beforePrevious.equals("distinct")
                        || (inCall
                                && out.indexOf("select", brackets.getFirst().start) < 0
                                && out.indexOf("SELECT", brackets.getFirst().start) < 0));
        boolean ofTable = sql.startsWith(".", end) || (BEFORE_A_TABLE.contains(previous) && !valueMayFollow);
        // MySQL takes a string for an alias, so one after AS shows nothing.
        sawQuotedTable |= quote == '"' && ofTable && !previous.equals("as");
        boolean ofColumn = quotesAreNames && plain && !inList && !inCall && BEFORE_A_COLUMN.contains(previous);
        boolean isName = quote == '`' || ofColumn || (ofTable && (quotesAreNames || !previous.equals("as")));
        if (isName && !SecretShapes.looksSecret(sql.substring(at, end))) {
            keep(end);
            previous = "name";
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
        firstWord = firstWord.isEmpty() ? word : firstWord;
        if ((word.equals("q") || word.equals("nq")) && sql.startsWith("'", end) && end + 1 < sql.length()) {
            // Oracle's q'[...]'.
            char open = sql.charAt(end + 1);
            value(after(("[({<".indexOf(open) < 0 ? open : "])}>".charAt("[({<".indexOf(open))) + "'", end + 2));
        } else if (sql.startsWith("'", end) && STRING_PREFIX.matcher(word).matches()) {
            at = end;
        } else if (word.equals("identified") || setsAPassword(word)) {
            // A password may follow without quotes.
            keep(end);
            cut();
        } else if (BEFORE_A_SIGN.contains(previous)
                && !sql.startsWith(".", end)
                && !previous.equals(",")
                && SecretShapes.looksSecret(sql.substring(at, end))) {
            value(end);
        } else {
            inList = word.equals("values") || word.equals("in") || (inList && !AFTER_A_LIST.contains(word));
            keep(end);
        }
    }

    /** A table's column may have that name too. */
    private boolean setsAPassword(String word) {
        return (word.equals("password") && ABOUT_ACCOUNTS.contains(firstWord) && brackets.isEmpty())
                || (firstWord.equals("pragma") && word.endsWith("key"));
    }

    private void sign(char c) {
        boolean ofNumber = (c == '-' || c == '.') && at + 1 < sql.length() && Character.isDigit(sql.charAt(at + 1));
        if (ofNumber && BEFORE_A_SIGN.contains(previous)) {
            at++;
            return;
        }
        if ((c == ',' || c == ')') && !out.isEmpty() && out.charAt(out.length() - 1) == ' ') {
            out.setLength(out.length() - 1);
        }
        if (c == '(') {
            boolean ofCall = !BEFORE_A_COLUMN.contains(previous)
                    && !BEFORE_A_TABLE.contains(previous)
                    && !BEFORE_A_TABLE.contains(beforePrevious);
            brackets.push(new Bracket(out.length(), ofCall || (!brackets.isEmpty() && brackets.getFirst().ofCall)));
        }
        keep(at + 1);
        if (c == ')' && !brackets.isEmpty()) {
            dropRepeat(out.substring(Math.min(out.length() - 1, brackets.pop().start)));
        }
    }

    private void space(int end) {
        at = end;
        if (!out.isEmpty() && " (".indexOf(out.charAt(out.length() - 1)) < 0) {
            out.append(' ');
        }
    }

    private void keep(int end) {
        beforePrevious = previous;
        previous = sql.substring(at, end).toLowerCase(Locale.ROOT);
        out.append(sql, at, end);
        at = end;
    }

    private void value(int end) {
        previous = "?";
        out.append('?');
        Matcher cast = CAST.matcher(sql).region(end, sql.length());
        at = cast.lookingAt() ? cast.end() : end;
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
