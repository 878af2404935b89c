package dev.sonde.search.traffic;

import java.net.HttpCookie;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One user's cookies for the one origin, so Domain and Secure do not matter. The JDK's CookieManager would not do: it
 * sends a cookie that has a Max-Age in the obsolete, quoted form of RFC 2965.
 */
final class CookieJar {
    private record Key(String name, String path) {}

    /** The pair is kept as the server wrote it, since parsing strips quotes. */
    private record Cookie(Key key, String pair, HttpCookie parsed) {}

    private final Map<Key, Cookie> cookies = new LinkedHashMap<>();

    synchronized CookieJar copy() {
        CookieJar copy = new CookieJar();
        copy.cookies.putAll(cookies);
        return copy;
    }

    synchronized void store(String setCookie, String requestPath) {
        String[] parts = setCookie.split(";", 2);
        int equals = parts[0].indexOf('=');
        if (equals < 1) {
            return;
        }
        HttpCookie parsed;
        try {
            // A stand-in pair, because the JDK splits a value at its commas.
            parsed = HttpCookie.parse("a=b;" + (parts.length > 1 ? parts[1] : ""))
                    .get(0);
        } catch (IllegalArgumentException e) {
            parsed = new HttpCookie("a", "b");
        }
        String path = parsed.getPath() != null && parsed.getPath().startsWith("/")
                ? parsed.getPath()
                : requestPath.substring(0, Math.max(1, requestPath.lastIndexOf('/')));
        Key key = new Key(parts[0].substring(0, equals).strip(), path);
        cookies.put(key, new Cookie(key, parts[0].strip(), parsed));
    }

    synchronized Map<String, String> values() {
        Map<String, String> values = new LinkedHashMap<>();
        cookies.values().stream()
                .filter(cookie -> !cookie.parsed().hasExpired())
                .forEach(cookie -> values.put(cookie.key().name(), cookie.pair().split("=", 2)[1]));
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
                    if (!cookie.parsed().hasExpired()) {
                        pairs.add(cookie.pair());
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
