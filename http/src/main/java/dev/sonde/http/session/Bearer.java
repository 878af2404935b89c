package dev.sonde.http.session;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds a bearer token in what a login, a token endpoint or a command answered. */
public final class Bearer {
    /** In order of preference, without underscores and in lower case. */
    private static final List<String> KEYS =
            List.of("accesstoken", "token", "jwt", "jwttoken", "authtoken", "bearertoken", "idtoken", "access");

    private static final Pattern TOKEN = Pattern.compile("[!-~]{1,16384}");

    private Bearer() {}

    /** In the Authorization header, or in JSON at the top or one level down. */
    public static Optional<String> in(HttpAnswer answer) {
        List<JsonNode> objects = Stream.concat(
                        Stream.of(answer.json()), answer.json().valueStream())
                .toList();
        Stream<String> inJson = KEYS.stream()
                .flatMap(key -> objects.stream()
                        .flatMap(JsonNode::propertyStream)
                        .filter(property -> SessionNames.lower(property.getKey())
                                .replaceAll("[-_]", "")
                                .equals(key)))
                .filter(property -> property.getValue().isTextual())
                .map(property -> property.getValue().asText());
        return Stream.concat(answer.header("Authorization").stream(), inJson)
                .flatMap(text -> bare(text).stream())
                .findFirst();
    }

    /** The text is the token itself, or JSON that holds it. */
    static Optional<String> printed(String text) {
        return text.stripLeading().startsWith("{") ? in(new HttpAnswer(200, List.of(), () -> text)) : bare(text);
    }

    private static Optional<String> bare(String text) {
        return Optional.of(text.strip().replaceFirst("(?i)^Bearer +", "")).filter(TOKEN.asMatchPredicate());
    }
}
