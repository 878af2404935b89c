package dev.sonde.http.request;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Replaces the secrets in each part of a request, and leaves every other character as it is written.
 *
 * @param replacement what to write for a secret, given its place and its text as written
 */
record SecretPlaces(KnownSecrets known, Set<String> placeholders, BiFunction<SecretSpan, String, String> replacement) {
    private static final Pattern SCHEME = Pattern.compile("(?i)(Bearer|Basic|Token) +");
    private static final Pattern URL =
            Pattern.compile("(?is)(?:https?://(?:(?<user>[^/?#]*)@)?[^/?#]*+)?(?<path>[^?#]*+)(?:[?#](?<query>.*+))?");
    private static final Pattern SEGMENT = Pattern.compile(";(?<name>[^=;/]++)=(?<value>[^;/]*+)|[^;/]++");
    private static final Pattern PAIR = Pattern.compile("(?<name>[^=&]*+)(?:=(?<value>[^&]*+))?");
    private static final Pattern PART_HEAD = Pattern.compile(
            "(?i); ?name=\"?(?<name>[^\";\\r\\n]*+)[^\\r\\n]*+\\r?\\n(?:[^\\r\\n]++\\r?\\n){0,8}+\\r?\\n");

    /** Tracing ids and entity tags are random, and open nothing. */
    private static final Pattern PUBLIC_HEADER = Pattern.compile("(?i)(trace(parent|state)|sentry-trace|b3|x-b3-.*"
            + "|x-(request|correlation)-id|if-(none-)?match): (W/)?\"?[\\p{XDigit}-]*+\"?|content-type: .*");

    SecretPlaces(Request request, BiFunction<SecretSpan, String, String> replacement) {
        this(request.secrets(), request.placeholders(), replacement);
    }

    Request in(Request request) {
        return request.withUrl(inUrl(request.url()))
                .withHeaders(request.headers().stream().map(this::inHeader).toList())
                .withBody(inBody(request.body(), BodySyntax.of(request)));
    }

    String inUrl(String url) {
        return replace(url, SecretPlaces::url);
    }

    String inText(String text) {
        return replace(text, scanner -> scanner.freeText("text"));
    }

    private Header inHeader(Header header) {
        String value = header.value();
        if (PUBLIC_HEADER.matcher(header.name() + ": " + value).matches()) {
            return header;
        }
        if (header.is("Referer")) {
            return new Header(header.name(), inUrl(value));
        }
        Matcher scheme = SCHEME.matcher(value);
        int start = scheme.lookingAt() ? scheme.end() : 0;
        return new Header(
                header.name(),
                replace(
                        value,
                        scanner -> scanner.field(header.name(), start, value.length(), Escaping.NONE, start > 0)));
    }

    private Body inBody(Body body, BodySyntax syntax) {
        Consumer<SecretScanner> scan = switch (syntax) {
            case FORM -> scanner -> pairs(scanner, 0);
            case MULTIPART -> SecretPlaces::parts;
            case JSON, XML, OTHER -> scanner -> scanner.freeText("body");
        };
        Optional<String> text = body.text();
        return text.isPresent()
                ? Body.of(replace(text.get(), scan))
                : Body.of(replace(body.octets(), scan).getBytes(ISO_8859_1));
    }

    private static void url(SecretScanner scanner) {
        Matcher url = URL.matcher(scanner.text());
        if (!url.matches()) {
            throw new IllegalStateException("Every text matches");
        }
        if (url.start("user") >= 0) {
            scanner.field(NamedValues.USER_INFO, url.start("user"), url.end("user"), Escaping.URL, true);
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
