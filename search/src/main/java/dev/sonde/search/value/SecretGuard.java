package dev.sonde.search.value;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sonde.http.redact.Secrets;
import dev.sonde.http.secret.KnownSecrets;
import java.util.Comparator;
import java.util.List;

/**
 * Keeps the search from changing a secret, since a changed one could not be recognised and hidden. Text around a
 * secret may change.
 */
record SecretGuard(KnownSecrets known) {
    /** A piece of three characters is in any long text by chance, and tells nothing. */
    private static final int PIECE_CHARS = 4;

    /**
     * Whether the value must not change: it is a secret, or holds one that is too short to be found again in changed
     * text.
     */
    boolean fixes(JsonNode value) {
        if (known.values().isEmpty() || !value.isValueNode()) {
            return false;
        }
        String text = value.asText();
        return known.values().contains(text)
                || (known.values().stream()
                                .anyMatch(one -> one.length() < KnownSecrets.MIN_SOUGHT_CHARS && text.contains(one))
                        && !Secrets.masked(text).equals(text));
    }

    boolean occursIn(JsonNode value) {
        return !known.values().isEmpty() && known.occurIn(allText(value));
    }

    /** Whether the edit has kept each secret whole, and made no copy of a part of one. */
    boolean allows(JsonNode before, JsonNode after) {
        if (known.values().isEmpty()) {
            return true;
        }
        String given = allText(before);
        List<String> held = known.values().stream()
                .filter(one -> one.length() >= KnownSecrets.MIN_SOUGHT_CHARS && given.contains(one))
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList();
        String restBefore = without(held, given);
        String changed = allText(after);
        if (!held.stream().allMatch(changed::contains)) {
            return false;
        }
        String restAfter = without(held, changed);
        for (String secret : held) {
            for (int i = 0; i + PIECE_CHARS <= secret.length(); i++) {
                String piece = secret.substring(i, i + PIECE_CHARS);
                if (restAfter.contains(piece) && !restBefore.contains(piece)) {
                    return false;
                }
            }
        }
        return true;
    }

    private static String without(List<String> secrets, String text) {
        String rest = text;
        for (String secret : secrets) {
            rest = rest.replace(secret, "\0");
        }
        return rest;
    }

    private static String allText(JsonNode value) {
        StringBuilder text = new StringBuilder();
        append(value, text);
        return text.toString();
    }

    private static void append(JsonNode value, StringBuilder text) {
        text.append(value.asText()).append('\0');
        value.fieldNames().forEachRemaining(name -> text.append(name).append('\0'));
        value.forEach(child -> append(child, text));
    }
}
