package dev.sonde.search.request;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.regex.Pattern;

/**
 * Finds cookies, tokens and passwords by the name of their header or field, and puts placeholders in their place. One
 * instance serves one file, in which equal secrets share a placeholder and different ones do not.
 */
public final class Secrets {
    /** Starts the name of every placeholder that stands for a hidden secret. */
    public static final String PREFIX = "SONDE_";

    /** Matched against a name's letters in lower case. Mostly suffixes: "tokenizer" and "author" are no secrets. */
    private static final Pattern SECRET_NAME = Pattern.compile("password|passwd|passphrase|^(pass|pw|sid|otp|pin)$"
            + "|(pwd|secret|token|(api|access|secret|private|session|subscription|auth)key|session|sessionid|sessid"
            + "|csrf|xsrf|auth|authorization|cookie|credentials?|signature|jwt)$");

    private static final Pattern NOT_LETTERS = Pattern.compile("[^a-z]+");
    private static final Pattern CONTROLS = Pattern.compile("[\\p{Cc}\\p{Cf}]+");

    private final Map<List<String>, String> placeholderOfSecret = new HashMap<>();
    private final Map<String, Integer> usesOfName = new HashMap<>();
    private final SortedSet<String> names = new TreeSet<>();

    /** The request with a placeholder for each secret. Placeholders that it already has stay. */
    public Request hide(Request request) {
        Set<String> used = new HashSet<>(request.placeholders());
        BinaryOperator<String> hide = (field, value) -> {
            if (Placeholders.SYNTAX.matcher(value).results().anyMatch(p -> used.contains(p.group(1)))
                    && isOnlyPlaceholders(value)) {
                return value;
            }
            String name = placeholderOfSecret.computeIfAbsent(List.of(field, value), secret -> newName(field));
            used.add(name);
            return "${" + name + "}";
        };
        Request hidden = NamedValues.replace(request, onlySecrets(hide));
        used.retainAll(Placeholders.declared(hidden).placeholders());
        names.addAll(used);
        return new Request(hidden.method(), hidden.url(), hidden.headers(), hidden.body(), used);
    }

    /** The placeholders of all requests that {@link #hide} has returned. */
    public List<String> names() {
        return List.copyOf(names);
    }

    static String masked(Url url) {
        BinaryOperator<String> stars =
                (field, value) -> Placeholders.SYNTAX.matcher(value).matches() ? value : "***";
        String masked = NamedValues.replace(url, onlySecrets(stars)).toString();
        return CONTROLS.matcher(masked).replaceAll(run -> Url.encode(run.group()));
    }

    /** True for "${A}", "a=${A}; b=${B}" and "user:${A}"; false where a literal cookie stands beside a placeholder. */
    private static boolean isOnlyPlaceholders(String value) {
        return Pattern.compile(";")
                .splitAsStream(value)
                .allMatch(part ->
                        part.isBlank() || Placeholders.SYNTAX.matcher(part).find());
    }

    private String newName(String field) {
        String name = PREFIX
                + Url.decode(field)
                        .toUpperCase(Locale.ROOT)
                        .replaceAll("[^A-Z0-9]+", "_")
                        .replaceAll("^_|_$", "");
        int use = usesOfName.merge(name, 1, Integer::sum);
        // Two underscores, which no field's name yields, so that a second "token" cannot clash with "token_2".
        return use == 1 ? name : name + "__" + use;
    }

    private static BinaryOperator<String> onlySecrets(BinaryOperator<String> replacement) {
        return (field, value) -> !value.isEmpty() && (field.equals(NamedValues.USER_INFO) || isSecret(field))
                ? replacement.apply(field, value)
                : value;
    }

    /** Whether a field or header of this name holds a credential. */
    public static boolean isSecret(String name) {
        String letters =
                NOT_LETTERS.matcher(Url.decode(name).toLowerCase(Locale.ROOT)).replaceAll("");
        return SECRET_NAME.matcher(letters).find();
    }
}
