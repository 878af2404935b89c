package dev.sonde.search.value;

import dev.sonde.http.text.Url;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A query or a form. Pairs that are not replaced keep their spelling and their order. */
record FormPairs(String text) {
    /** Decoded, by name. A name without an equals sign is a switch, and has no value to change. */
    Map<String, List<String>> values() {
        Map<String, List<String>> values = new LinkedHashMap<>();
        for (String pair : text.split("&", -1)) {
            int equals = pair.indexOf('=');
            if (equals > 0) {
                values.computeIfAbsent(decode(pair.substring(0, equals)), name -> new ArrayList<>())
                        .add(decode(pair.substring(equals + 1)));
            }
        }
        return values;
    }

    FormPairs with(String name, List<String> values) {
        List<String> pairs = new ArrayList<>();
        boolean written = false;
        for (String pair : text.split("&", -1)) {
            int equals = pair.indexOf('=');
            if (equals <= 0 || !decode(pair.substring(0, equals)).equals(name)) {
                pairs.add(pair);
            } else if (!written) {
                values.forEach(value -> pairs.add(pair.substring(0, equals + 1) + Url.encode(value)));
                written = true;
            }
        }
        return new FormPairs(String.join("&", pairs));
    }

    private static String decode(String encoded) {
        return Url.decode(encoded.replace('+', ' '));
    }
}
