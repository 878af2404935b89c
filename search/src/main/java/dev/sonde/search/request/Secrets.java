package dev.sonde.search.request;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds cookies, tokens and passwords by the name of their header or field, and puts placeholders in their place. One
 * instance serves one file, in which equal secrets share a placeholder and different ones do not.
 */
public final class Secrets {
    /** Matched against a name's letters in lower case. Mostly suffixes: "tokenizer" and "author" are no secrets. */
    private static final Pattern SECRET_NAME = Pattern.compile("password|passwd|passphrase|^(pass|pw|sid|otp|pin)$"
            + "|(pwd|secret|token|(api|access|secret|private|session|subscription|auth)key|session|sessionid|sessid"
            + "|csrf|xsrf|auth|authorization|cookie|credentials?|signature|jwt)$");

    private static final Pattern NOT_LETTERS = Pattern.compile("[^a-z]+");
    private static final Pattern CONTROLS = Pattern.compile("[\\p{Cc}\\p{Cf}]+");
    private static final Pattern SCHEME = Pattern.compile("(?i)(Bearer|Basic|Token) +");

    // In each of these, the group "name" is a field's name and "value" its value.
    private static final Pattern PATH_FIELD = Pattern.compile(";(?<name>[^=;/]++)=(?<value>[^;/]*+)");
    private static final Pattern FORM_FIELD = Pattern.compile("(?<![^&])(?<name>[^=&]++)=(?<value>[^&]*+)");
    private static final String JSON_TEXT = "(?:[^\"\\\\]++|\\\\.)*+";
    private static final Pattern JSON_FIELD = Pattern.compile("(?s)\"(?<name>" + JSON_TEXT
            + ")\"?(?:\\s*+:\\s*+(?:\\[\\s*+)?\"?(?<value>(?<=\")" + JSON_TEXT + "|-?\\d[\\d.]*+)\"?)?");
    private static final Pattern MULTIPART_FIELD =
            Pattern.compile("(?is); ?name=\"(?<name>[^\"\\r\\n]*+)\"\\r?\\n(?:[^\\r\\n]++\\r?\\n){0,8}+\\r?\\n"
                    + "(?<value>[^\\r\\n]*+)");
    private static final Pattern XML_FIELD = Pattern.compile("<(?<name>[\\w:.-]++)[^<>]*+>(?<value>[^<]++)(?=</)");

    private final Map<List<String>, String> placeholderOfSecret = new HashMap<>();
    private final Map<String, Integer> usesOfName = new HashMap<>();
    private final SortedSet<String> names = new TreeSet<>();

    /** The request with a placeholder for each secret. Placeholders that it already has stay. */
    public Request hide(Request request) {
        Set<String> used = new HashSet<>(request.placeholders());
        BinaryOperator<String> hide = (field, value) -> {
            if (Placeholders.SYNTAX.matcher(value).results().anyMatch(p -> used.contains(p.group(1)))
                    && isOnlyPlaceholders(value)) {
                return value;
            }
            String name = placeholderOfSecret.computeIfAbsent(List.of(field, value), secret -> newName(field));
            used.add(name);
            return "${" + name + "}";
        };
        String url = replace(request.parsedUrl(), hide).toString();
        List<Header> headers = request.headers().stream()
                .map(header -> new Header(header.name(), replace(header, hide)))
                .toList();
        Body body = request.body().editOctets(octets -> switch (BodySyntax.of(request)) {
            case JSON -> replace(JSON_FIELD, octets, hide);
            case FORM -> replace(FORM_FIELD, octets, hide);
            case MULTIPART -> replace(MULTIPART_FIELD, octets, hide);
            case XML -> replace(XML_FIELD, octets, hide);
            case OTHER -> octets;
        });
        Request hidden = new Request(request.method(), url, headers, body);
        used.retainAll(Placeholders.declared(hidden).placeholders());
        names.addAll(used);
        return new Request(request.method(), url, headers, body, used);
    }

    /** The placeholders of all requests that {@link #hide} has returned. */
    public List<String> names() {
        return List.copyOf(names);
    }

    static String masked(Url url) {
        String masked = replace(
                        url,
                        (field, value) -> Placeholders.SYNTAX.matcher(value).matches() ? value : "***")
                .toString();
        return CONTROLS.matcher(masked).replaceAll(run -> Url.encode(run.group()));
    }

    /** True for "${A}", "a=${A}; b=${B}" and "user:${A}"; false where a literal cookie stands beside a placeholder. */
    private static boolean isOnlyPlaceholders(String value) {
        return Pattern.compile(";")
                .splitAsStream(value)
                .allMatch(part ->
                        part.isBlank() || Placeholders.SYNTAX.matcher(part).find());
    }

    private String newName(String field) {
        String name = "SONDE_"
                + Url.decode(field)
                        .toUpperCase(Locale.ROOT)
                        .replaceAll("[^A-Z0-9]+", "_")
                        .replaceAll("^_|_$", "");
        int use = usesOfName.merge(name, 1, Integer::sum);
        // Two underscores, which no field's name yields, so that a second "token" cannot clash with "token_2".
        return use == 1 ? name : name + "__" + use;
    }

    private static String replace(Header header, BinaryOperator<String> replacement) {
        String value = header.value();
        if (header.is("Referer")) {
            return Url.parse(value)
                    .map(url -> replace(url, replacement).toString())
                    .orElse(value);
        }
        if (value.isEmpty() || !isSecret(header.name())) {
            return value;
        }
        Matcher scheme = SCHEME.matcher(value);
        int start = scheme.lookingAt() ? scheme.end() : 0;
        return value.substring(0, start) + replacement.apply(header.name(), value.substring(start));
    }

    private static Url replace(Url url, BinaryOperator<String> replacement) {
        String query = url.target().contains("?") ? "?" + replace(FORM_FIELD, url.query(), replacement) : "";
        return new Url(
                url.origin(),
                url.userInfo().isEmpty() ? "" : replacement.apply("user info", url.userInfo()),
                replace(PATH_FIELD, url.path(), replacement) + query);
    }

    private static String replace(Pattern fields, String text, BinaryOperator<String> replacement) {
        StringBuilder result = new StringBuilder();
        int copied = 0;
        for (Matcher field = fields.matcher(text); field.find(); ) {
            String value = field.group("value");
            if (value != null && !value.isEmpty() && isSecret(field.group("name"))) {
                result.append(text, copied, field.start("value")).append(replacement.apply(field.group("name"), value));
                copied = field.end("value");
            }
        }
        return result.append(text, copied, text.length()).toString();
    }

    /** Whether a field or header of this name holds a credential. */
    public static boolean isSecret(String name) {
        String letters =
                NOT_LETTERS.matcher(Url.decode(name).toLowerCase(Locale.ROOT)).replaceAll("");
        return SECRET_NAME.matcher(letters).find();
    }
}
