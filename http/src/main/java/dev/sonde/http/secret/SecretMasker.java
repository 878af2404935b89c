package dev.sonde.http.secret;

import dev.sonde.http.text.Escaping;
import dev.sonde.http.text.PlaceholderSyntax;
import dev.sonde.http.text.Url;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Replaces the secrets in a URL, a form or any other text, and leaves every other character as it is written.
 *
 * @param placeholders the names whose {@code ${NAME}} stands for a secret that is hidden already
 * @param replacement what to write for a secret, given its place and its text as written
 */
public record SecretMasker(
        KnownSecrets known, Set<String> placeholders, BiFunction<SecretSpan, String, String> replacement) {
    public static final String STARS = "***";

    /** The name under which a URL's user and password are found. */
    public static final String USER_INFO = "user info";

    private static final Pattern URL =
            Pattern.compile("(?is)(?:https?://(?:(?<user>[^/?#]*)@)?[^/?#]*+)?(?<path>[^?#]*+)(?:[?#](?<query>.*+))?");
    private static final Pattern SEGMENT = Pattern.compile(";(?<name>[^=;/]++)=(?<value>[^;/]*+)|[^;/]++");
    private static final Pattern PAIR = Pattern.compile("(?<name>[^=&]*+)(?:=(?<value>[^&]*+))?");
    private static final Pattern PART_HEAD = Pattern.compile(
            "(?i); ?name=\"?(?<name>[^\";\\r\\n]*+)[^\\r\\n]*+\\r?\\n(?:[^\\r\\n]++\\r?\\n){0,8}+\\r?\\n");
    private static final Pattern CONTROLS = Pattern.compile("[\\p{Cc}\\p{Cf}]+");

    /** The URL with stars for its secrets and with control characters escaped: fit to print. */
    public static String maskedUrl(Url url, KnownSecrets known) {
        String text = url.toString();
        String masked = new SecretMasker(known, Set.copyOf(PlaceholderSyntax.namesIn(text)), (span, written) -> STARS)
                .inUrl(text);
        return CONTROLS.matcher(masked).replaceAll(run -> Url.encode(run.group()));
    }

    public String inUrl(String url) {
        return replace(url, SecretMasker::url);
    }

    public String inForm(String form) {
        return replace(form, scanner -> pairs(scanner, 0));
    }

    public String inMultipart(String body) {
        return replace(body, SecretMasker::parts);
    }

    /** In a text of any syntax. A secret that has no name of its own there gets {@code name}. */
    public String inText(String text, String name) {
        return replace(text, scanner -> scanner.freeText(name));
    }

    /** In a header's value. A {@code start} above 0 skips a scheme such as Bearer, after which all is secret. */
    public String inHeader(String name, String value, int start) {
        return replace(value, scanner -> scanner.field(name, start, value.length(), Escaping.NONE, start > 0));
    }

    private static void url(SecretScanner scanner) {
        Matcher url = URL.matcher(scanner.text());
        if (!url.matches()) {
            throw new IllegalStateException("Every text matches");
        }
        if (url.start("user") >= 0) {
            scanner.field(USER_INFO, url.start("user"), url.end("user"), Escaping.URL, true);
        }
        String before = "";
        Matcher segment = SEGMENT.matcher(scanner.text()).region(url.start("path"), url.end("path"));
        while (segment.find()) {
            if (segment.start("name") >= 0) {
                scanner.field("", segment.start("name"), segment.end("name"), Escaping.URL, false);
                scanner.field(segment.group("name"), segment.start("value"), segment.end(), Escaping.URL, false);
            } else {
                boolean announced = !scanner.isGrown() && SecretNames.precedesToken(before, segment.group());
                scanner.field("path", segment.start(), segment.end(), Escaping.URL, announced);
                before = segment.group();
            }
        }
        if (url.start("query") >= 0) {
            pairs(scanner, url.start("query"));
        }
    }

    private static void pairs(SecretScanner scanner, int start) {
        Matcher pair = PAIR.matcher(scanner.text()).region(start, scanner.text().length());
        while (pair.find()) {
            scanner.field("", pair.start(), pair.end("name"), Escaping.URL, false);
            if (pair.start("value") >= 0) {
                scanner.field(pair.group("name"), pair.start("value"), pair.end(), Escaping.URL, false);
            }
        }
    }

    /** The boundaries are random too, so only what lies between them is scanned. */
    private static void parts(SecretScanner scanner) {
        String text = scanner.text();
        String boundary = "\n"
                + text.lines().filter(line -> line.startsWith("--")).findFirst().orElse("--");
        Matcher head = PART_HEAD.matcher(text);
        for (int from = 0; head.find(from); ) {
            int next = text.indexOf(boundary, head.end() - 1);
            from = Math.max(head.end(), next < 0 ? text.length() : text.charAt(next - 1) == '\r' ? next - 1 : next);
            scanner.field(head.group("name"), head.end(), from, Escaping.NONE, false);
        }
    }

    private String replace(String text, Consumer<SecretScanner> scan) {
        SecretScanner scanner = new SecretScanner(known, placeholders, text);
        scan.accept(scanner);
        StringBuilder result = new StringBuilder();
        int copied = 0;
        for (SecretSpan span : scanner.spans()) {
            result.append(text, copied, span.start())
                    .append(replacement.apply(span, text.substring(span.start(), span.end())));
            copied = span.end();
        }
        return result.append(text, copied, text.length()).toString();
    }
}
