package dev.sonde.http.secret;

import dev.sonde.http.text.Url;
import java.util.Locale;
import java.util.regex.Pattern;

/** What the name of a field, a header or a path segment says about the value that goes with it. */
public final class SecretNames {
    /** Matched against a name's letters in lower case. Mostly suffixes: "tokenizer" and "author" are no secrets. */
    private static final Pattern SECRET = Pattern.compile("password|passwd|passphrase"
            + "|^(pass|pw|sid|otp|totp|pin|sig|appid|bearer|cvv|cvc|sas|psk)$"
            + "|(pwd|pswd|passwort|(^.|user|admin|login|db|new|old|account)(pw|pass)"
            + "|(token|secret|apikey)(value|string|v)|secret|token|session|sessionid|sessid|csrf|xsrf|auth|authorization|authentication|cookie"
            + "|credentials?|signature|hmac|jwt|codeverifier|clientassertion|samlresponse|cardnumber"
            + "|(api|app|access|secret|private|session|subscription|auth|licen[sc]e|client|consumer|master|signing"
            + "|encryption|admin|service|account|functions|developer|shared)key"
            + "|(auth|authorization|access|verification|otp|mfa|reset|recovery|security|pass|device|session)code)$");

    /** Lists of secrets, unless the value is a count, as in "max_tokens=3". */
    private static final Pattern PLURAL = Pattern.compile("(tokens|secrets|cookies|signatures|jwts|creds"
            + "|(api|access|secret|private)keys|(recovery|backup)codes)$");

    /** These name a key or a login's code as often as a sort key or a country. */
    private static final Pattern AMBIGUOUS =
            Pattern.compile("x?keys?|x(?!idempotency|cache|partition|routing).+key|code|ticket|nonce|assertion");

    /** Many services hand out a UUID as a key or a one-time code, under names such as "user_key" and "secret_id". */
    private static final Pattern BEFORE_A_UUID =
            Pattern.compile("(?<!idempotency)(key|code|secret|token|ticket|pass)(id|value)?$");

    private static final Pattern UUID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    /** What such a name holds when it is no secret: a few characters, a short word, or text with spaces or brackets. */
    private static final Pattern ORDINARY =
            Pattern.compile("(?s).{0,5}|[A-Z]?[a-z]{1,8}|[A-Z]{1,8}|.*?[\\s(){}<>\\[\\]\"].*");

    private static final Pattern COUNT = Pattern.compile("\\d{1,7}");

    /** Links in mails, and webhooks, carry their token in the next segment. */
    private static final Pattern BEFORE_A_TOKEN =
            Pattern.compile("reset|verify|confirm|invite|activate|unsubscribe|magiclink|(web)?hooks?|key");

    private static final Pattern TOKEN_SEGMENT = Pattern.compile("(?=.{8})(?=.*[A-Za-z])(\\D*+\\d){2}.*");
    private static final Pattern NOT_LETTERS = Pattern.compile("[^a-z]+");
    private static final Pattern NESTING = Pattern.compile("[.\\[\\]]++");

    /** No field is called by a longer name, and a search makes long ones. */
    private static final int MAX_CHARS = 200;

    private SecretNames() {}

    public static boolean isSecret(String name) {
        return SECRET.matcher(letters(name)).find();
    }

    /** Whether all that is nested under the name is secret. */
    static boolean encloses(String name) {
        return isSecret(name) || PLURAL.matcher(letters(name)).find();
    }

    /** Forms nest by their names, as in {@code credentials[value]}. */
    static boolean holdsSecret(String name, String value) {
        return isSecret(name)
                || NESTING.splitAsStream(Url.decode(name))
                        .anyMatch(part -> isSecret(part)
                                || (encloses(part) && !COUNT.matcher(value).matches()));
    }

    /** Whether it depends on the value if the name holds a secret. */
    static boolean isAmbiguous(String name) {
        String letters = letters(name);
        return AMBIGUOUS.matcher(letters).matches()
                || BEFORE_A_UUID.matcher(letters).find();
    }

    static boolean mayHoldSecret(String name, String value) {
        return UUID.matcher(value).matches()
                ? isAmbiguous(name)
                : AMBIGUOUS.matcher(letters(name)).matches()
                        && !ORDINARY.matcher(value).matches();
    }

    static boolean precedesToken(String segment, String next) {
        return next.length() <= MAX_CHARS
                && TOKEN_SEGMENT.matcher(next).matches()
                && (isSecret(segment)
                        || BEFORE_A_TOKEN.matcher(letters(segment)).matches());
    }

    private static String letters(String name) {
        String end = name.substring(Math.max(0, name.length() - MAX_CHARS));
        return NOT_LETTERS.matcher(Url.decode(end).toLowerCase(Locale.ROOT)).replaceAll("");
    }
}
