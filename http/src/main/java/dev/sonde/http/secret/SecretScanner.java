package dev.sonde.http.secret;

import dev.sonde.http.text.Escaping;
import dev.sonde.http.text.PlaceholderSyntax;
import dev.sonde.http.text.Url;
import dev.sonde.wire.SecretShapes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the secrets in one text: by name, by what encloses them, by being known, and by shape. The text need not be
 * valid in any syntax. A value that is no secret itself is unescaped and scanned in turn, since it may be a URL or JSON.
 */
final class SecretScanner {
    /**
     * Bounds the nesting. A URL in JSON in a form takes six levels: for each, one for the value and one for its
     * escapes.
     */
    private static final int MAX_DEPTH = 10;

    /** Longer random text is data, such as an upload in Base64. JSON Web Tokens and PEM keys may be longer. */
    private static final int MAX_TOKEN_CHARS = 2048;

    /** A field that equals a known secret of this length, such as a PIN, is a copy of it. */
    private static final int MIN_EQUAL_CHARS = 4;

    private static final String PLACEHOLDER = "\\$\\{\\w++}";
    private static final Pattern WORD = Pattern.compile("(?:[^\\s\"'<>{}\\[\\]()&,;=?$\\P{ASCII}]|\\$(?!\\{))++=*+");
    private static final String NAME = "(?<![\\w.\\[\\]-])(?<name>[\\w.\\[\\]-]++)";
    private static final Pattern BEFORE_VALUE =
            Pattern.compile(NAME + "(?<sign>=|:\\h*+|\\h++=\\h++)(?i:(?:Bearer|Basic|Token) )?");
    private static final Pattern BARE_VALUE = Pattern.compile("(?:" + PLACEHOLDER + "|[^\\s&;,\"'<>(){}\\[\\]])++");
    private static final Pattern QUOTED_VALUE = Pattern.compile(NAME + "[\"']?\\h*+[:=]\\h*+(?<quote>[\"'])"
            + "(?![\\s,:}\\]])(?=(?<value>(?:(?!\\k<quote>)[^\\\\\\n]|\\\\.){1,4096}+)\\k<quote>)");
    private static final Pattern MARKED =
            Pattern.compile("://([^/\\s@:\"]*+:[^/\\s@\"]++)@|\\bBearer ([\\w.~+/=-]{8,}+)"
                    + "|PRIVATE KEY-----\\s++([\\w+/=\\s:,]++(?:-(?!-)[\\w+/=\\s:,]*+)*+)");

    private final KnownSecrets known;
    private final Set<String> placeholders;
    private final String text;
    private final int depth;
    private final List<SecretSpan> spans = new ArrayList<>();

    SecretScanner(KnownSecrets known, Set<String> placeholders, String text) {
        this(known, placeholders, text, 0);
    }

    private SecretScanner(KnownSecrets known, Set<String> placeholders, String text, int depth) {
        this.known = known;
        this.placeholders = placeholders;
        this.text = text;
        this.depth = depth;
    }

    String text() {
        return text;
    }

    List<SecretSpan> spans() {
        return SecretSpan.merged(spans);
    }

    boolean isGrown() {
        return known.grown();
    }

    boolean encloses(String name) {
        return known.declares(name) || SecretNames.encloses(name);
    }

    /** Scans the value of a field. It is a secret as a whole if {@code enclosed}, or if its name says so. */
    void field(String name, int start, int end, Escaping escaping, boolean enclosed) {
        if (start == end) {
            return;
        }
        String written = text.substring(start, end);
        if ((enclosed || isNamed(name, escaping.undo(written).text)) && !isOnlyPlaceholders(written)) {
            spans.add(new SecretSpan(start, end, name, escaping));
            return;
        }
        inner(name, start, written, escaping);
        if (escaping == Escaping.URL && written.contains("+")) {
            // A plus sign may be a space of a form, or part of a token.
            inner(name, start, written.replace('+', ' '), escaping);
        }
    }

    /** Scans all of the text, whose syntax is unknown. What has no name of its own gets {@code name}. */
    void freeText(String name) {
        for (Matcher pair = QUOTED_VALUE.matcher(text); pair.find(); ) {
            named(pair.group("name"), pair.start("value"), pair.end("value"), Escaping.JSON);
        }
        EnclosedValues.inXml(this);
        EnclosedValues.inJson(this, name);
        for (String value : known.values()) {
            if (value.length() >= KnownSecrets.MIN_SOUGHT_CHARS) {
                for (int at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + value.length())) {
                    add(name, at, at + value.length());
                }
            }
        }
    }

    /** Scans a part that lies outside double quotes. */
    void unquoted(String name, int start, int end) {
        if (end - start < "pw=1".length()) {
            return;
        }
        Matcher value = BARE_VALUE.matcher(text);
        Matcher pair = BEFORE_VALUE.matcher(text).region(start, end);
        while (pair.find()) {
            String field = pair.group("name");
            if ((encloses(field) || SecretNames.isAmbiguous(field))
                    && value.region(pair.end(), end).lookingAt()) {
                // Prose has colons too, as in "the secret: be brief".
                if (pair.group("sign").equals("=") || value.end() - value.start() >= KnownSecrets.MIN_SOUGHT_CHARS) {
                    named(field, value.start(), value.end(), Escaping.URL);
                }
                pair.region(value.end(), end);
            }
        }
        for (Matcher marked = MARKED.matcher(text).region(start, end); marked.find(); ) {
            int group = marked.start(1) >= 0 ? 1 : marked.start(2) >= 0 ? 2 : 3;
            add(name, marked.start(group), marked.end(group));
        }
        String written = text.substring(start, end);
        Escaping escaping = Escaping.URL.occursIn(written) ? Escaping.URL : Escaping.XML;
        if (escaping.occursIn(written) && depth < MAX_DEPTH) {
            inner(name, start, written, escaping);
        } else if (!known.grown() && written.indexOf('\0') < 0) {
            for (Matcher word = WORD.matcher(text).region(start, end); word.find(); ) {
                String found = word.group();
                if ((found.length() <= MAX_TOKEN_CHARS || found.contains("eyJ")) && SecretShapes.looksSecret(found)) {
                    add(name, word.start(), word.end());
                }
            }
        }
    }

    private void inner(String name, int start, String written, Escaping escaping) {
        if (depth == MAX_DEPTH || written.length() < "pw=1".length()) {
            return;
        }
        Escaping.Plain plain = escaping.undo(written);
        SecretScanner inner = new SecretScanner(known, placeholders, plain.text, depth + 1);
        inner.freeText(name);
        for (SecretSpan span : inner.spans) {
            spans.add(new SecretSpan(
                    start + plain.writtenAt(span.start()), start + plain.writtenAt(span.end()), span.name(), escaping));
        }
    }

    private void named(String name, int start, int end, Escaping escaping) {
        String written = text.substring(start, end);
        if (isNamed(name, written) && !isOnlyPlaceholders(written) && !written.matches("true|false|null")) {
            spans.add(new SecretSpan(start, end, name, escaping));
        }
    }

    private boolean isNamed(String name, String value) {
        return known.declares(Url.decode(name))
                || (value.length() >= MIN_EQUAL_CHARS && known.values().contains(value))
                || SecretNames.holdsSecret(name, value)
                || (!known.grown() && SecretNames.mayHoldSecret(name, value));
    }

    private void add(String name, int start, int end) {
        String written = text.substring(start, end);
        boolean inPlaceholder = placeholders.stream().anyMatch(one -> one.contains(written));
        if (!inPlaceholder && !isOnlyPlaceholders(written)) {
            spans.add(new SecretSpan(start, end, name, Escaping.NONE));
        }
    }

    /** True for "${A}", "a=${A}; b=${B}" and "user:${A}"; false where a literal cookie stands beside a placeholder. */
    private boolean isOnlyPlaceholders(String value) {
        return Stream.of(value.split(";", -1))
                .allMatch(part -> part.isBlank()
                        || PlaceholderSyntax.namesIn(part).stream().anyMatch(placeholders::contains));
    }
}
