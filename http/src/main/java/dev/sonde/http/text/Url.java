package dev.sonde.http.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A URL as people and browsers write it, which {@link java.net.URI} often refuses: it may hold spaces, braces or
 * placeholders.
 *
 * @param origin scheme, host and port as written, or empty for a bare path
 * @param userInfo what stood before the {@code @}, or empty
 * @param target path and query; starts with a slash
 */
public record Url(String origin, String userInfo, String target) {
    private static final Pattern PARTS = Pattern.compile(
            "(?is)(?:(https?://)(?:([^/?#]*)@)?((?:[\\p{L}\\p{N}._-]+|\\[[0-9a-f:.]+])(?::\\d{1,5})?)|(?=/))"
                    + "([/?][^#]*)?(?:#.*)?");
    private static final Pattern STRAY_PERCENT = Pattern.compile("%(?![0-9A-Fa-f]{2})");
    private static final Pattern ILLEGAL = Pattern.compile("[^-A-Za-z0-9._~!$&'()*+,;=:@/?%]+");

    /** Nothing unless the text is an HTTP or HTTPS URL or starts with a slash. A fragment is left off. */
    public static Optional<Url> parse(String text) {
        Matcher parts = PARTS.matcher(text);
        if (!parts.matches()) {
            return Optional.empty();
        }
        String target = parts.group(4) == null ? "" : parts.group(4);
        return Optional.of(new Url(
                parts.group(1) == null ? "" : parts.group(1) + parts.group(3),
                parts.group(2) == null ? "" : parts.group(2),
                target.startsWith("/") ? target : "/" + target));
    }

    public String path() {
        int mark = target.indexOf('?');
        return mark < 0 ? target : target.substring(0, mark);
    }

    /** The query without its question mark, or empty. */
    public String query() {
        int mark = target.indexOf('?');
        return mark < 0 ? "" : target.substring(mark + 1);
    }

    /** The target with whatever a request line cannot hold percent-encoded; existing escapes stay. */
    public String encodedTarget() {
        return ILLEGAL.matcher(escapeStrayPercents(target)).replaceAll(run -> encode(run.group()));
    }

    public Url at(String otherOrigin) {
        return new Url(otherOrigin, userInfo, target);
    }

    /** Percent-encodes one value, for any part of a URL or a form. */
    public static String encode(String value) {
        return URLEncoder.encode(value, UTF_8).replace("+", "%20");
    }

    /** Undoes percent-encoding; a plus sign stays. */
    public static String decode(String text) {
        return text.indexOf('%') < 0
                ? text
                : URLDecoder.decode(escapeStrayPercents(text).replace("+", "%2B"), UTF_8);
    }

    private static String escapeStrayPercents(String text) {
        return STRAY_PERCENT.matcher(text).replaceAll("%25");
    }

    @Override
    public String toString() {
        return (userInfo.isEmpty() ? origin : origin.replace("://", "://" + userInfo + "@")) + target;
    }
}
