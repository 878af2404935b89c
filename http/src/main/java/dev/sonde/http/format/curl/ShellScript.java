package dev.sonde.http.format.curl;

import dev.sonde.http.format.RequestDraft;
import dev.sonde.http.request.Body;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.text.StringEscapeUtils;

/**
 * Splits shell text into commands and words as bash or Windows' cmd would, and runs nothing. Text has one character for
 * each byte, since {@code $'\xff'} is a byte.
 */
final class ShellScript {
    /** Judged on a command's first line: a caret that escapes, or the way in which Firefox writes a quote and a %. */
    private static final Pattern CMD =
            Pattern.compile("[^'\\n]*?(?:\\^\"|\\^\\h*+(?:\\n|\\z)|[{:,\\w]\"\"[\\w:,}]|\"%\")");

    private static final Pattern CONTINUATION = Pattern.compile("[\\\\^`][ \\t]*+\\n");
    private static final Pattern VARIABLE = Pattern.compile("\\$(?:\\{([A-Za-z_]\\w*+)}|([A-Za-z_]\\w*+))");
    private static final Pattern C_ESCAPE = Pattern.compile(
            "(?s)\\\\(?:x(\\p{XDigit}{1,2})|([0-7]{1,3})|(u\\p{XDigit}{4}(?:\\\\u[dD][c-fC-F]\\p{XDigit}{2})?)|(.))");

    private final String text;
    private int at;
    private int line = 1;
    private int counted;
    private String fault = "";

    /** {@code fault} says why the words cannot be trusted, or is empty. */
    record Command(int line, List<String> words, String fault) {}

    ShellScript(String source) {
        text = Body.of(source.replace("\r\n", "\n").replace('\r', '\n')).octets();
    }

    /** A line that does not start with curl gives a command without words, so that its quotes open nothing. */
    Optional<Command> next() {
        while (at < text.length() && (text.charAt(at) <= ' ' || "#;&".indexOf(text.charAt(at)) >= 0)) {
            at = text.charAt(at) == '#' ? endOfLine() : at + 1;
        }
        if (at >= text.length()) {
            return Optional.empty();
        }
        for (; counted < at; counted++) {
            line += text.charAt(counted) == '\n' ? 1 : 0;
        }
        fault = "";
        Matcher curl = here(CurlReader.COMMAND);
        if (!curl.lookingAt()) {
            at = endOfLine();
            return Optional.of(new Command(line, List.of(), "not a curl command"));
        }
        at = curl.end();
        List<String> words = here(CMD).lookingAt() ? windowsWords(cmdLine()) : bashWords();
        return Optional.of(new Command(line, words, fault));
    }

    private List<String> bashWords() {
        List<String> words = new ArrayList<>();
        while (at < text.length() && "\n;&".indexOf(text.charAt(at)) < 0) {
            Matcher continuation = here(CONTINUATION);
            if (continuation.lookingAt()) {
                at = continuation.end();
            } else if (text.charAt(at) <= ' ') {
                at++;
            } else if ("#|>".indexOf(text.charAt(at)) >= 0 || text.startsWith("2>", at)) {
                at = endOfLine();
            } else {
                words.add(bashWord());
            }
        }
        return words;
    }

    /** An ampersand within a word is kept: whoever left a URL unquoted meant it to be sent. */
    private String bashWord() {
        StringBuilder word = new StringBuilder();
        while (at < text.length() && text.charAt(at) > ' ' && ";|".indexOf(text.charAt(at)) < 0) {
            char c = text.charAt(at++);
            if (c == '\'') {
                quoted('\'', word::append);
            } else if (c == '"') {
                quoted('"', inner -> expand(inner, "$`\"\\", word));
            } else if (c == '$' && text.startsWith("'", at)) {
                at++;
                quoted('\'', inner -> word.append(inner == '\\' ? cEscape() : String.valueOf(inner)));
            } else {
                expand(c, "", word);
            }
        }
        return word.toString();
    }

    private void quoted(char quote, Consumer<Character> each) {
        while (at < text.length() && text.charAt(at) != quote) {
            each.accept(text.charAt(at++));
        }
        if (at++ >= text.length()) {
            fault = "a quote is never closed, so the rest of the file is part of this command";
        }
    }

    /** A backslash escapes the characters of {@code escapable}, or any if that is empty. */
    private void expand(char c, String escapable, StringBuilder word) {
        if (c == '\\' && at < text.length()) {
            char next = text.charAt(at++);
            if (next != '\n') {
                word.append(escapable.isEmpty() || escapable.indexOf(next) >= 0 ? "" : "\\")
                        .append(next);
            }
        } else if (c == '`' || (c == '$' && text.startsWith("(", at))) {
            fault = "it takes a value from another command, and Sonde runs none; use $NAME and export it";
        } else if (c == '$') {
            Matcher variable = VARIABLE.matcher(text).region(at - 1, text.length());
            boolean found = variable.lookingAt();
            word.append(found ? RequestDraft.fromEnvironment(variable.group(variable.group(1) == null ? 2 : 1)) : "$");
            at = found ? variable.end() : at;
        } else {
            word.append(c);
        }
    }

    private String cEscape() {
        Matcher escape = C_ESCAPE.matcher(text).region(at - 1, text.length());
        if (!escape.lookingAt()) {
            return "\\";
        }
        at = escape.end();
        if (escape.group(1) != null || escape.group(2) != null) {
            int code = escape.group(1) != null
                    ? Integer.parseInt(escape.group(1), 16)
                    : Integer.parseInt(escape.group(2), 8);
            return String.valueOf((char) (code & 0xff));
        }
        if (escape.group(3) != null) {
            return Body.of(StringEscapeUtils.unescapeJava(escape.group())).octets();
        }
        int known = "nrtabefv\\'\"?".indexOf(escape.group(4));
        return known < 0 ? escape.group() : String.valueOf("\n\r\t\007\b\033\f\013\\'\"?".charAt(known));
    }

    /** What cmd hands to the program. A caret before a line end drops it and takes the next character as it is. */
    private String cmdLine() {
        StringBuilder command = new StringBuilder();
        boolean inQuotes = false;
        while (at < text.length() && text.charAt(at) != '\n' && (inQuotes || text.charAt(at) != '&')) {
            char c = text.charAt(at);
            if (c == '^' && !inQuotes) {
                Matcher continuation = here(CONTINUATION);
                at = continuation.lookingAt() ? continuation.end() : at + 1;
                command.append(text, at, Math.min(at + 1, text.length()));
            } else {
                inQuotes ^= c == '"';
                command.append(c);
            }
            at++;
        }
        return command.toString();
    }

    /** As a Windows program splits its command line, except that browsers double every backslash. */
    private List<String> windowsWords(String command) {
        List<String> words = new ArrayList<>();
        StringBuilder word = new StringBuilder();
        boolean inQuotes = false;
        boolean started = false;
        int i = 0;
        while (i <= command.length()) {
            char c = i < command.length() ? command.charAt(i) : ' ';
            char next = ++i < command.length() ? command.charAt(i) : ' ';
            boolean gap = (c == ' ' || c == '\t') && !inQuotes;
            if (gap) {
                if (started) {
                    words.add(word.toString());
                }
                word.setLength(0);
            } else if ((c == '\\' && (next == '\\' || next == '"')) || (c == '"' && next == '"' && inQuotes)) {
                word.append(next);
                i++;
            } else if (c == '"') {
                inQuotes = !inQuotes;
            } else {
                word.append(c);
            }
            started = !gap;
        }
        if (inQuotes) {
            fault = "a quote is never closed";
        }
        return words;
    }

    private Matcher here(Pattern pattern) {
        return pattern.matcher(text).region(at, text.length());
    }

    private int endOfLine() {
        int end = text.indexOf('\n', at);
        return end < 0 ? text.length() : end;
    }
}
