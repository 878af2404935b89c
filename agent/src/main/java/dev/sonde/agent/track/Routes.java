package dev.sonde.agent.track;

import dev.sonde.wire.SecretShapes;

/** Names the use case of an HTTP request by its route, with what looks like an identifier left out. */
final class Routes {
    static final int MAX_SEGMENTS = 12;
    private static final int MAX_SEGMENT_CHARS = 40;
    private static final int LEAST_TOKEN_CHARS = 16;

    /** The longest that IANA lists is UPDATEREDIRECTREF. */
    private static final int MAX_METHOD_CHARS = 20;

    private Routes() {}

    /** A number, an address, a name with its value, or a word with several digits; "v2" and "oauth2" are none. */
    private static boolean isIdentifier(String segment) {
        int digits = 0;
        boolean number = true;
        for (int i = 0; i < segment.length(); i++) {
            char c = segment.charAt(i);
            if ("@%=&?#{".indexOf(c) >= 0) {
                return true;
            }
            boolean digit = c >= '0' && c <= '9';
            number &= digit || (c == '.' && digits > 0) || (i == 0 && (c == '-' || c == '+'));
            digits += digit ? 1 : 0;
        }
        return digits >= 3 || (number && digits > 0);
    }

    /** Words in camel case have far fewer capitals than a token has. */
    private static boolean looksRandom(String segment) {
        if (segment.length() < LEAST_TOKEN_CHARS) {
            return false;
        }
        long capitals = segment.chars().filter(Character::isUpperCase).count();
        return 4 * capitals > segment.length() && segment.chars().anyMatch(Character::isLowerCase);
    }

    /** A request's target may have a query, and an origin before its path. */
    static String pathOf(String target) {
        int query = target.indexOf('?');
        String path = query < 0 ? target : target.substring(0, query);
        int start = path.startsWith("/") ? 0 : path.indexOf('/', path.indexOf("//") + 2);
        return start < 0 ? "/" : path.substring(start);
    }

    static String method(String method) {
        return method.length() > MAX_METHOD_CHARS || SecretShapes.looksSecret(method) ? "OTHER" : method;
    }

    static String segment(String segment) {
        boolean varies = segment.length() > MAX_SEGMENT_CHARS
                || isIdentifier(segment)
                || looksRandom(segment)
                || SecretShapes.looksSecret(segment);
        return varies ? "{id}" : segment;
    }

    static String name(String method, String path) {
        StringBuilder route = new StringBuilder(method(method)).append(' ');
        int segments = 0;
        for (int start = PathSegments.start(path, 0);
                start < path.length() && segments <= MAX_SEGMENTS;
                start = PathSegments.next(path, start)) {
            String text = path.substring(start, PathSegments.textEnd(path, start));
            if (!text.isEmpty()) {
                route.append('/').append(++segments > MAX_SEGMENTS ? "**" : segment(text));
            }
        }
        return segments == 0 ? route.append('/').toString() : route.toString();
    }
}
