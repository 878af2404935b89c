package dev.sonde.http.files;

import dev.sonde.http.format.ReadRequests;
import dev.sonde.http.redact.Secrets;
import dev.sonde.http.request.Header;
import dev.sonde.http.request.Request;
import dev.sonde.http.secret.KnownSecrets;
import dev.sonde.http.text.Escaping;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes what one file declares secret, or one request sends as a secret, known to all requests that are read with it. */
final class SharedSecrets {
    /**
     * Only such values are sought in other requests. A password that is a plain word would be hidden wherever that word
     * occurs, which would give it away.
     */
    private static final Pattern DISTINCTIVE = Pattern.compile("(?s)(?=.*[^\\p{L}]).{8,200}");

    /** Each value is sought in every request. A session has a handful, and a log of many users no limit. */
    private static final int MAX_SOUGHT = 200;

    private SharedSecrets() {}

    static List<ReadRequests> spread(List<ReadRequests> readings, List<KnownSecrets> declared) {
        List<Request> all = readings.stream()
                .flatMap(reading -> reading.listed().stream().map(ReadRequests.Listed::request))
                .toList();
        Set<String> names = new HashSet<>();
        Set<String> values = new LinkedHashSet<>();
        Stream.concat(declared.stream(), all.stream().map(Request::secrets)).forEach(known -> {
            names.addAll(known.names());
            values.addAll(known.values());
        });
        KnownSecrets byName = new KnownSecrets(names, Set.of(), true);
        all.stream()
                .flatMap(request -> Secrets.foundIn(request.withSecrets(byName)).stream())
                .filter(value -> DISTINCTIVE.matcher(value).matches())
                .distinct()
                .limit(MAX_SOUGHT)
                .forEach(values::add);
        if (names.isEmpty() && values.isEmpty()) {
            return readings;
        }
        return readings.stream()
                .map(reading -> reading.map(request ->
                        request.withSecrets(request.secrets().withNames(names).withValues(heldBy(request, values)))))
                .toList();
    }

    private static List<String> heldBy(Request request, Set<String> values) {
        String written = request.url()
                + request.headers().stream().map(Header::value).collect(Collectors.joining("\n", "\n", "\n"))
                + request.body().text().orElseGet(request.body()::octets);
        String plain = Escaping.URL.undo(Escaping.JSON.undo(Escaping.URL.undo(written).text).text).text;
        return values.stream()
                .filter(value -> written.contains(value) || plain.contains(value))
                .toList();
    }
}
