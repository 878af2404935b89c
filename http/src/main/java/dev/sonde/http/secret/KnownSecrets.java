package dev.sonde.http.secret;

import java.util.Collection;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

/**
 * What is known of a request's secrets beyond what the request shows. It passes to every request that is made from it.
 *
 * @param names the fields and headers that a file declares secret, in lower case
 * @param values texts that are secret wherever they stand
 * @param grown whether the search has changed the request. Then {@code values} has all the secrets of the request that
 *     was given, and other text stays however random it looks.
 */
public record KnownSecrets(Set<String> names, Set<String> values, boolean grown) {
    public static final KnownSecrets NONE = new KnownSecrets(Set.of(), Set.of(), false);

    /** A shorter value occurs in other text by chance, so it is a secret only under its name. */
    public static final int MIN_SOUGHT_CHARS = 6;

    public KnownSecrets {
        names = Set.copyOf(names);
        values = Set.copyOf(values);
    }

    public KnownSecrets withNames(Collection<String> more) {
        Set<String> all = new HashSet<>(names);
        more.forEach(name -> all.add(name.toLowerCase(Locale.ROOT)));
        return new KnownSecrets(all, values, grown);
    }

    public KnownSecrets withValues(Collection<String> more) {
        Set<String> all = new HashSet<>(values);
        all.addAll(more);
        all.remove("");
        return new KnownSecrets(names, all, grown);
    }

    public KnownSecrets asGrown() {
        return new KnownSecrets(names, values, true);
    }

    public boolean declares(String name) {
        return names.contains(name.toLowerCase(Locale.ROOT));
    }

    /** Whether the text is one of the values, or holds one that is long enough to be sought. */
    public boolean occurIn(String text) {
        return values.contains(text)
                || values.stream().anyMatch(value -> value.length() >= MIN_SOUGHT_CHARS && text.contains(value));
    }

    @Override
    public String toString() {
        return values.size() + " secrets";
    }
}
