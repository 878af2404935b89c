package dev.sonde.http.traffic;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * One user's cookies for the one origin, read as RFC 6265 says: an attribute that is not understood is ignored, and the
 * cookie stays. Domain and Secure do not matter, since a test server often sets those of production. The JDK's
 * CookieManager would not do: it drops a cookie whose date it cannot read, and sends one that has a Max-Age in the
 * obsolete, quoted form of RFC 2965.
 */
final class CookieJar {
    /** Thirty years, which no run outlasts. It keeps a Max-Age of any length from overflowing. */
    private static final double MAX_AGE_SECONDS = 1e9;

    private record Key(String name, String path) {}

    /** Name and value are kept as the server wrote them: one character for each byte, and with any quotes. */
    private record Cookie(Key key, String value, Instant expiry) {
        boolean hasExpired() {
            return !expiry.isAfter(Instant.now());
        }
    }

    private final Map<Key, Cookie> cookies = new LinkedHashMap<>();

    synchronized CookieJar copy() {
        CookieJar copy = new CookieJar();
        copy.cookies.putAll(cookies);
        return copy;
    }

    synchronized void store(String setCookie, String requestPath) {
        String[] parts = setCookie.split(";", -1);
        String[] pair = parts[0].split("=", 2);
        if (pair.length < 2 || pair[0].isBlank()) {
            return;
        }
        String defaultPath = requestPath.substring(0, Math.max(1, requestPath.lastIndexOf('/')));
        String path = defaultPath;
        Instant expires = Instant.MAX;
        Optional<Instant> byMaxAge = Optional.empty();
        for (int i = 1; i < parts.length; i++) {
            String[] attribute = parts[i].split("=", 2);
            String value = attribute.length == 2 ? attribute[1].strip() : "";
            switch (attribute[0].strip().toLowerCase(Locale.ROOT)) {
                case "expires" -> expires = CookieDate.parse(value).orElse(expires);
                case "max-age" -> {
                    if (value.matches("-?\\d+")) {
                        double seconds = Math.max(0, Math.min(Double.parseDouble(value), MAX_AGE_SECONDS));
                        byMaxAge = Optional.of(
                                seconds == 0 ? Instant.MIN : Instant.now().plusSeconds((long) seconds));
                    }
                }
                case "path" -> {
                    // Older servlet containers quote it.
                    String bare = value.replaceFirst("^\"(.*)\"$", "$1");
                    path = bare.startsWith("/") ? bare : defaultPath;
                }
                default -> {}
            }
        }
        Key key = new Key(pair[0].strip(), path);
        cookies.put(key, new Cookie(key, pair[1].strip(), byMaxAge.orElse(expires)));
    }

    synchronized Map<String, String> values() {
        Map<String, String> values = new LinkedHashMap<>();
        cookies.values().stream()
                .filter(cookie -> !cookie.hasExpired())
                .forEach(cookie -> values.put(
                        BodyCapture.headerText(cookie.key().name()), BodyCapture.headerText(cookie.value())));
        return values;
    }

    /** The Cookie header for a path. A cookie that the server has set or deleted replaces the recorded one. */
    synchronized String header(String requestPath, List<String> recorded) {
        List<String> pairs = new ArrayList<>();
        Set<String> live = new HashSet<>();
        cookies.values().stream()
                .filter(cookie -> covers(cookie.key().path(), requestPath))
                .sorted(Comparator.comparingInt(cookie -> -cookie.key().path().length()))
                .forEach(cookie -> {
                    live.add(cookie.key().name());
                    if (!cookie.hasExpired()) {
                        pairs.add(cookie.key().name() + "=" + cookie.value());
                    }
                });
        for (String header : recorded) {
            for (String pair : header.split(";", -1)) {
                if (!pair.isBlank() && !live.contains(pair.split("=", 2)[0].strip())) {
                    pairs.add(pair.strip());
                }
            }
        }
        return String.join("; ", pairs);
    }

    private static boolean covers(String cookiePath, String path) {
        return path.startsWith(cookiePath)
                && (cookiePath.endsWith("/")
                        || path.length() == cookiePath.length()
                        || "/;".indexOf(path.charAt(cookiePath.length())) >= 0);
    }
}
