package dev.sonde.http.redact;

import dev.sonde.http.request.Body;
import dev.sonde.http.request.OpaqueBytes;
import dev.sonde.http.request.Placeholders;
import dev.sonde.http.request.Request;
import dev.sonde.http.request.RequestSchema;
import dev.sonde.http.secret.KnownSecrets;
import dev.sonde.http.secret.SecretMasker;
import dev.sonde.http.secret.SecretNames;
import dev.sonde.http.text.PlaceholderSyntax;
import dev.sonde.http.text.Url;
import dev.sonde.wire.SecretShapes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;

/**
 * Puts placeholders in place of cookies, tokens and passwords. One instance serves one file, in which equal secrets
 * share a placeholder and different ones do not.
 */
public final class Secrets {
    /** Starts the name of every placeholder that stands for a hidden secret. */
    public static final String PREFIX = "SONDE_";

    /** A longer name is text that stood before a colon or an equals sign by chance. */
    private static final int MAX_NAME_CHARS = 60;

    /** A secret as it was written in its request, and without the escapes of that place. Opaque bytes are written as octets, and have no plain form. */
    public record Value(String written, String plain) {
        @Override
        public String toString() {
            return SecretMasker.STARS;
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
        Request readable = OpaqueBytes.replace(request, opaque -> {
                    String name = placeholderOfSecret.computeIfAbsent(
                            List.of(opaque.octets()),
                            secret -> unused(Placeholders.nameOfFile(opaque.size()), request));
                    values.put(name, new Value(opaque.octets(), ""));
                    used.add(name);
                    return Body.of("${" + name + "}");
                })
                .withPlaceholders(used);
        Request hidden = new SecretPlaces(readable, (span, written) -> {
                    String name = placeholderOfSecret.computeIfAbsent(
                            List.of(span.name(), written), secret -> newName(span.name(), request));
                    values.put(name, new Value(written, span.escaping().undo(written).text));
                    used.add(name);
                    return "${" + name + "}";
                })
                .in(readable);
        used.retainAll(Placeholders.declared(hidden).placeholders());
        names.addAll(used);
        KnownSecrets left = request.secrets().grown() ? KnownSecrets.NONE.asGrown() : KnownSecrets.NONE;
        return hidden.withPlaceholders(used).withSchema(RequestSchema.NONE).withSecrets(left);
    }

    /**
     * The request with these secrets back in place of their placeholders, exactly as they were written.
     *
     * @param inner the placeholders that the secrets may hold themselves
     */
    public static Request restored(Request request, Map<String, Value> secrets, Set<String> inner) {
        Set<String> names = new TreeSet<>(request.placeholders());
        Map<String, String> written = new HashMap<>();
        Map<String, String> files = new HashMap<>();
        List<String> known = new ArrayList<>();
        secrets.forEach((name, value) -> {
            if (request.placeholders().contains(name)) {
                names.remove(name);
                PlaceholderSyntax.namesIn(value.written()).stream()
                        .filter(inner::contains)
                        .forEach(names::add);
                if (Placeholders.namesFile(name)) {
                    files.put(name, value.written());
                } else {
                    written.put(name, value.written());
                    known.addAll(List.of(value.written(), value.plain()));
                }
            }
        });
        UnaryOperator<String> restore =
                text -> PlaceholderSyntax.fill(text, written.keySet(), name -> written.getOrDefault(name, ""));
        KnownSecrets all = request.secrets().withValues(known);
        return request.withUrl(restore.apply(request.url()))
                .withHeaderValues(header -> restore.apply(header.value()))
                .withEditedBody(body -> body.edit(restore)
                        .editOctets(octets ->
                                PlaceholderSyntax.fill(octets, files.keySet(), name -> files.getOrDefault(name, ""))))
                .withPlaceholders(names)
                .withSecrets(files.isEmpty() ? all : OpaqueBytes.noteIn(all));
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
        if (request.secrets().grown()) {
            return request.secrets();
        }
        KnownSecrets all = request.secrets().withValues(foundIn(request));
        return OpaqueBytes.isWholeBodyOf(request) ? OpaqueBytes.noteIn(all) : all;
    }

    public static Set<String> foundIn(Request request) {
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
        return new SecretPlaces(request, (span, written) -> SecretMasker.STARS)
                .in(OpaqueBytes.replace(request, opaque -> Body.EMPTY))
                .withSecrets(KnownSecrets.NONE.asGrown());
    }

    /** Any text, with stars for the secrets that it shows. */
    public static String masked(String text) {
        return new SecretMasker(KnownSecrets.NONE, Set.of(), (span, written) -> SecretMasker.STARS)
                .inText(text, "text");
    }

    private String newName(String field, Request request) {
        String plain = Url.decode(field);
        boolean usable = plain.length() <= MAX_NAME_CHARS
                && !SecretShapes.looksSecret(plain)
                && !request.secrets().occurIn(plain);
        String letters =
                plain.toUpperCase(Locale.ROOT).replaceAll("[^A-Z0-9]+", "_").replaceAll("^_|_$", "");
        boolean named = usable && !letters.isEmpty() && !Placeholders.namesFile(PREFIX + letters);
        return unused(PREFIX + (named ? letters : "VALUE"), request);
    }

    private String unused(String base, Request request) {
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
