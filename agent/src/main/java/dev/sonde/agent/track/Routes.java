package dev.sonde.agent.track;

import java.util.regex.Pattern;

/** Names the use case of an HTTP request by its route, with what looks like an identifier left out. */
final class Routes {
    private static final int MAX_SEGMENTS = 12;
    private static final int MAX_SEGMENT_CHARS = 40;
    private static final int LEAST_TOKEN_CHARS = 16;

    /** A number, an address, or a word with several digits; "v2" and "oauth2" are none. */
    private static final Pattern IDENTIFIER = Pattern.compile("[-+]?[0-9][0-9.]*|.*[@%].*|(?:[^0-9]*[0-9]){3}.*");

    private Routes() {}

    /** Words in camel case have far fewer capitals than a token has. */
    private static boolean looksRandom(String segment) {
        if (segment.length() < LEAST_TOKEN_CHARS) {
            return false;
        }
        long capitals = segment.chars().filter(Character::isUpperCase).count();
        return 4 * capitals > segment.length() && segment.chars().anyMatch(Character::isLowerCase);
    }

    static String name(String method, String path) {
        StringBuilder route = new StringBuilder(method).append(' ');
        int segments = 0;
        for (String part : path.split("/", MAX_SEGMENTS + 2)) {
            int parameters = part.indexOf(';');
            String segment = parameters < 0 ? part : part.substring(0, parameters);
            if (!segment.isEmpty()) {
                boolean varies = segment.length() > MAX_SEGMENT_CHARS
                        || IDENTIFIER.matcher(segment).matches()
                        || looksRandom(segment);
                route.append('/').append(++segments > MAX_SEGMENTS ? "**" : varies ? "{id}" : segment);
            }
        }
        return segments == 0 ? route.append('/').toString() : route.toString();
    }
}
