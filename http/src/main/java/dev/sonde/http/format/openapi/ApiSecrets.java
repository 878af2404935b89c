package dev.sonde.http.format.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sonde.http.secret.KnownSecrets;
import java.util.stream.Stream;

/** Finds the names that an OpenAPI description declares secret. */
public final class ApiSecrets {
    private ApiSecrets() {}

    /** The keys of an OpenAPI description's security schemes, and what it gives the format "password". */
    public static KnownSecrets declaredIn(JsonNode root) {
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
}
