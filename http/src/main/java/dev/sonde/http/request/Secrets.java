package dev.sonde.http.request;

import dev.sonde.wire.SecretShapes;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * Puts placeholders in place of cookies, tokens and passwords. One instance serves one file, in which equal secrets
 * share a placeholder and different ones do not.
 */
public final class Secrets {
    /** Starts the name of every placeholder that stands for a hidden secret. */
    public static final String PREFIX = "SONDE_";

    private static final String STARS = "***";
    private static final Pattern CONTROLS = Pattern.compile("[\\p{Cc}\\p{Cf}]+");

    /** A longer name is text that stood before a colon or an equals sign by chance. */
    private static final int MAX_NAME_CHARS = 60;

    /** A secret as it was written in its request, and without the escapes of that place. */
    public record Value(String written, String plain) {
        @Override
        public String toString() {
            return STARS;
        }
    }

    private final Map<List<String>, String> placeholderOfSecret = new HashMap<>();
    private final Map<String, Value> values = new TreeMap<>();
    private final SortedSet<String> names = new TreeSet<>();

    private final Set<String> reserved;

    public Secrets() {
        this(Set.of());
    }

    /** {@code reserved} are the placeholders that the file has already. */
    public Secrets(Set<String> reserved) {
        this.reserved = reserved;
    }

    /** The request with a placeholder for each secret. Placeholders that it already has stay. */
    public Request hide(Request request) {
        Set<String> used = new HashSet<>(request.placeholders());
        Request hidden = new SecretPlaces(request, (span, written) -> {
                    String name = placeholderOfSecret.computeIfAbsent(
                            List.of(span.name(), written), secret -> newName(span.name(), request));
                    values.put(name, new Value(written, span.escaping().undo(written).text));
                    used.add(name);
                    return "${" + name + "}";
                })
                .in(request);
        used.retainAll(Placeholders.declared(hidden).placeholders());
        names.addAll(used);
        KnownSecrets left = request.secrets().grown() ? KnownSecrets.NONE.asGrown() : KnownSecrets.NONE;
        return new Request(hidden.method(), hidden.url(), hidden.headers(), hidden.body(), used).withSecrets(left);
    }

    /** The placeholders of all requests that {@link #hide} has returned. */
    public List<String> names() {
        return List.copyOf(names);
    }

    /** What {@link #hide} has taken out, by placeholder. */
    public Map<String, Value> values() {
        return Map.copyOf(values);
    }

    /** All the request's secrets, both as written and plain. */
    public static KnownSecrets of(Request request) {
        return request.secrets().grown() ? request.secrets() : request.secrets().withValues(foundIn(request));
    }

    static Set<String> foundIn(Request request) {
        Set<String> found = new HashSet<>();
        new SecretPlaces(request, (span, written) -> {
                    found.add(written);
                    found.add(span.escaping().undo(written).text);
                    found.add(span.escaping().undo(written.replace('+', ' ')).text);
                    return written;
                })
                .in(request);
        return found;
    }

    /** The request with stars for its secrets: to be shown, and never sent. */
    public static Request starred(Request request) {
        return new SecretPlaces(request, (span, written) -> STARS).in(request).withSecrets(KnownSecrets.NONE.asGrown());
    }

    /** Any text, with stars for the secrets that it shows. */
    public static String masked(String text) {
        return new SecretPlaces(KnownSecrets.NONE, Set.of(), (span, written) -> STARS).inText(text);
    }

    static String masked(Url url) {
        return masked(url, KnownSecrets.NONE);
    }

    static String masked(Url url, KnownSecrets known) {
        String text = url.toString();
        String masked =
                new SecretPlaces(known, Set.copyOf(Placeholders.namesIn(text)), (span, written) -> STARS).inUrl(text);
        return CONTROLS.matcher(masked).replaceAll(run -> Url.encode(run.group()));
    }

    private String newName(String field, Request request) {
        String plain = Url.decode(field);
        boolean usable = plain.length() <= MAX_NAME_CHARS
                && !SecretShapes.looksSecret(plain)
                && !request.secrets().occurIn(plain);
        String letters =
                plain.toUpperCase(Locale.ROOT).replaceAll("[^A-Z0-9]+", "_").replaceAll("^_|_$", "");
        String base = PREFIX + (usable && !letters.isEmpty() ? letters : "VALUE");
        String name = base;
        for (int use = 2;
                values.containsKey(name)
                        || reserved.contains(name)
                        || request.placeholders().contains(name);
                use++) {
            // Two underscores, which no field's name yields, so that a second "token" cannot clash with "token_2".
            name = base + "__" + use;
        }
        return name;
    }

    /** Whether a field or header of this name holds a credential, whatever its value is. */
    public static boolean isSecret(String name) {
        return SecretNames.isSecret(name);
    }
}
