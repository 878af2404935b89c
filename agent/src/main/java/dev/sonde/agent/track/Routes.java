package dev.sonde.agent.track;

import dev.sonde.wire.SecretShapes;

/** Names the use case of an HTTP request by its route, with what looks like an identifier left out. */
final class Routes {
    private static final int MAX_SEGMENTS = 12;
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
            if ("@%=&?#".indexOf(c) >= 0) {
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

    static String name(String method, String path) {
        boolean madeUp = method.length() > MAX_METHOD_CHARS || SecretShapes.looksSecret(method);
        StringBuilder route = new StringBuilder(madeUp ? "OTHER" : method).append(' ');
        int segments = 0;
        for (String part : path.split("/", MAX_SEGMENTS + 2)) {
            int parameters = part.indexOf(';');
            String segment = parameters < 0 ? part : part.substring(0, parameters);
            if (!segment.isEmpty()) {
                boolean varies = segment.length() > MAX_SEGMENT_CHARS
                        || isIdentifier(segment)
                        || looksRandom(segment)
                        || SecretShapes.looksSecret(segment);
                route.append('/').append(++segments > MAX_SEGMENTS ? "**" : varies ? "{id}" : segment);
            }
        }
        return segments == 0 ? route.append('/').toString() : route.toString();
    }
}
