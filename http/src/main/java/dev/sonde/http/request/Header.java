package dev.sonde.http.request;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One header line of a request. */
public record Header(String name, String value) {
    /** Carries the id by which the agent tells one request's trace from another's. */
    public static final String TRACE = "Sonde-Request";

    public static final Pattern NAME = Pattern.compile("[-!#$%&'*+.^_`|~0-9A-Za-z]+");

    private static final Pattern SCHEME = Pattern.compile("(?i)(Bearer|Basic|Token) +");
    private static final Pattern SET_BY_CLIENT =
            Pattern.compile("(?i)connection|content-length|expect|host|http2-settings"
                    + "|keep-alive|proxy-authorization|proxy-connection|te|trailer|transfer-encoding|upgrade");

    /** The value of an Authorization header for {@code user:password}. */
    public static String basic(String userAndPassword) {
        return "Basic " + Base64.getEncoder().encodeToString(userAndPassword.getBytes(UTF_8));
    }

    public boolean is(String otherName) {
        return name.equalsIgnoreCase(otherName);
    }

    /** False for HTTP/2 pseudo-headers, and for those that describe a connection and not the request. */
    public boolean isReplayable() {
        return NAME.matcher(name).matches()
                && !is(TRACE)
                && !SET_BY_CLIENT.matcher(name).matches();
    }

    /** Whether HTTP/1.1 can carry the value: no line break or other control character, nothing beyond Latin-1. */
    public boolean hasLegalValue() {
        return value.chars().allMatch(c -> c == '\t' || (c >= ' ' && c != 0x7f && c <= 0xff));
    }

    /** Whether the value goes out as it is. */
    public boolean isSendable() {
        return hasLegalValue() && isAscii();
    }

    /** Java's HTTP client sends a question mark for any other character. */
    public boolean isAscii() {
        return value.chars().allMatch(c -> c < 0x80);
    }

    /** Why the value cannot be sent as it is, and the remedy. It never quotes the value, which may be a secret. */
    public String fault() {
        return "the header " + name
                + (value.chars().anyMatch(c -> (c < ' ' && c != '\t') || c == 0x7f)
                        ? " holds a line break or another control character, which HTTP forbids; remove it"
                        : " holds a character beyond ASCII, which Java's HTTP client cannot send; percent-encode it as UTF-8, as in %D0%AF");
    }

    /** Such a header describes a browser's cache. Sent again, it would get a 304, which hides the server's work. */
    public boolean isCacheCondition() {
        return is("If-None-Match") || is("If-Modified-Since");
    }

    /** Where the value goes on after a scheme such as "Bearer "; 0 if it has none. */
    public int credentialStart() {
        Matcher scheme = SCHEME.matcher(value);
        return scheme.lookingAt() ? scheme.end() : 0;
    }
}
