package dev.sonde.http.redact;

import dev.sonde.http.request.Request;
import dev.sonde.http.secret.KnownSecrets;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Replaces secrets by made-up text of the same length and form. This is for the seeds of a method, whose findings become
 * tests that must run without any secret. Equal secrets get the same stand-in.
 */
public final class StandIns {
    /** Escapes stay, so that the text around a secret still parses. */
    private static final Pattern CHARACTER =
            Pattern.compile("\\\\u\\p{XDigit}{4}|\\\\.|%\\p{XDigit}{2}|&\\w{2,4};|(?<own>[\\p{L}\\p{N}])");

    private static final Pattern HEX = Pattern.compile("[\\p{XDigit}-]++");
    private static final Pattern JWT = Pattern.compile("eyJ[\\w-]*+\\.[\\w-]++\\.[\\w-]*+");

    /** {"alg":"HS256"}, {"sub":"sample"} and a signature of zeros. */
    private static final String SOME_JWT = "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJzYW1wbGUifQ." + "A".repeat(43);

    /** The same seeds give the same stand-ins, which tell nothing of the secrets. */
    private final Random random = new Random(1);

    private final Map<String, String> ofSecret = new HashMap<>();

    /** The result holds no secret, so the search may change all of it. */
    public Request putInto(Request request) {
        return new SecretPlaces(request, (span, written) -> ofSecret.computeIfAbsent(written, this::makeUp))
                .in(request)
                .withUrl(request.url())
                .withSecrets(KnownSecrets.NONE.asGrown());
    }

    public int count() {
        return ofSecret.size();
    }

    private String makeUp(String secret) {
        if (JWT.matcher(secret).matches()) {
            return SOME_JWT;
        }
        int letters = HEX.matcher(secret).matches() ? 6 : 26;
        StringBuilder made = new StringBuilder();
        Matcher character = CHARACTER.matcher(secret);
        while (character.find()) {
            if (character.start("own") >= 0) {
                int c = character.group().codePointAt(0);
                int other = Character.isDigit(c)
                        ? '1' + random.nextInt(9)
                        : (Character.isUpperCase(c) ? 'A' : 'a') + random.nextInt(letters);
                character.appendReplacement(made, Character.toString(other));
            }
        }
        return character.appendTail(made).toString();
    }
}
