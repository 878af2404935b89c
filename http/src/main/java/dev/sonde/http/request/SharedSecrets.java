package dev.sonde.http.request;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes what one file declares secret, or one request sends as a secret, known to all requests that are read with it. */
final class SharedSecrets {
    /** A password that is a plain word would hide that word everywhere, and so give itself away. */
    private static final Pattern DISTINCTIVE = Pattern.compile("(?s)(?=.*[^\\p{L}]).{8,200}");

    /** Each value is sought in every request. A session has a handful, and a log of many users no limit. */
    private static final int MAX_SOUGHT = 200;

    private SharedSecrets() {}

    /** The keys of an OpenAPI description's security schemes, and what it gives the format "password". */
    static KnownSecrets ofOpenApi(JsonNode root) {
        Stream<String> keys = Stream.of(root.path("securityDefinitions"), root.at("/components/securitySchemes"))
                .flatMap(JsonNode::valueStream)
                .map(scheme -> scheme.path("name").asText(""));
        Stream<String> parameters = root.findParents("in").stream()
                .filter(one -> isPassword(one, root) || isPassword(one.path("schema"), root))
                .map(one -> one.path("name").asText(""));
        Stream<String> properties = propertiesIn(root, root);
        return KnownSecrets.NONE.withNames(Stream.of(keys, parameters, properties)
                .flatMap(names -> names)
                .filter(name -> !name.isEmpty())
                .toList());
    }

    private static Stream<String> propertiesIn(JsonNode node, JsonNode root) {
        return Stream.concat(
                node.path("properties")
                        .propertyStream()
                        .filter(property -> isPassword(property.getValue(), root))
                        .map(property -> property.getKey()),
                node.valueStream().filter(JsonNode::isContainerNode).flatMap(child -> propertiesIn(child, root)));
    }

    private static boolean isPassword(JsonNode schema, JsonNode root) {
        String reference = schema.path("$ref").asText("");
        JsonNode target = reference.startsWith("#/") ? root.at(reference.substring(1)) : schema;
        return target.path("format").asText("").equals("password");
    }

    /** The values of a Postman file's variables that have the type "secret" or a secret's name. */
    static KnownSecrets ofPostman(JsonNode root) {
        return KnownSecrets.NONE.withValues(Stream.of("values", "variable")
                .flatMap(list -> root.findValues(list).stream())
                .flatMap(JsonNode::valueStream)
                .filter(one -> one.path("type").asText().equals("secret")
                        || Secrets.isSecret(one.path("key").asText("")))
                .map(one -> one.path("value").asText(""))
                .toList());
    }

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
